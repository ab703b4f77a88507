/* A plug-in that is closed leaves nothing wrong behind for the next one. */
#include "tests/runtime/harness/fixtures.h"
#include "tests/runtime/harness/plugins.h"

#include <dlfcn.h>
#include <sendlab/backend.h>

TEST(classes_and_class_names_outlast_dlclose)
{
    static const char *const names[] = {"Cat", "Dog"};
    for (size_t i = 0; i < COUNT(names); i++) {
        /* Only a compiled class is remembered under its name's address. */
        Class host = objc_getClass(i ? "Cat" : "Object");
        const struct plugin *plugin;
        void *const handle = open_plugin(host, names[i], &plugin);
        assert_ptr_equal(plugin->find_host(), host);
        assert_int_equal(dlclose(handle), 0);
    }
    for (size_t i = 0; i < COUNT(names); i++) {
        struct objc_object object = {objc_getClass(names[i])};
        assert_string_equal((const char *)send_to(&object, "plugin"), names[i]);
    }
}

/* A change writes to each cell that the class has filled. */
TEST_ONCE(cells_outlast_dlclose)
{
    Class cls = new_class(Nil, NULL);
    SEL work = sel_registerName("work");
    for (intptr_t round = 0; round < 3; round++) {
        class_replaceMethod(cls, work, body(round), BODY_TYPES);
        const struct plugin *plugin;
        void *const handle = open_plugin(cls, "", &plugin);
        assert_true(plugin->lookup_at_site(1, (id)cls, work) == body(round));
        assert_int_equal(dlclose(handle), 0);
        assert_int_equal(sendlab_stays_loaded(plugin), sendlab_describe()->cell_bytes > 0);
    }
}
