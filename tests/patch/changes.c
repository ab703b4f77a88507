/* Each kind of change reaches a stub that was answering, before the change returns. */
#include "tests/patch/support.h"

static Class root, parent, child;
static struct message messages[2];

/* A send to a child, and a super send that starts at the child, both reach the root's method. */
static void warm_family(void)
{
    root = new_class(Nil, NULL);
    parent = new_class(root, NULL);
    child = new_class(parent, NULL);
    add_body(root, "work", 1);
    add_body(root, "rest", 2);
    messages[0] = work(new_instance(child));
    messages[1] = message_to_super(worker(9), child, sel_registerName("work"));
    warm(messages[0]);
    warm(messages[1]);
}

static void assert_family_reaches(intptr_t number)
{
    for (size_t i = 0; i < COUNT(messages); i++) {
        assert_int_equal(deliver(messages[i]), number);
        warm(messages[i]);
        assert_int_equal(deliver(messages[i]), number);
        assert_ptr_equal(last_self, messages[i].to.self);
    }
}

ON_BOTH_PATHS(a_swizzle_reaches_stubs)
{
    warm_family();
    method_setImplementation(method_of(root, "work"), body(3));
    assert_family_reaches(3);
    method_exchangeImplementations(method_of(root, "work"), method_of(root, "rest"));
    assert_family_reaches(2);
}

ON_BOTH_PATHS(an_override_and_a_category_reach_stubs)
{
    warm_family();
    add_body(parent, "work", 3);
    assert_family_reaches(3);
    add_category_body(parent, "work", 4);
    assert_family_reaches(4);
}

ON_BOTH_PATHS(a_new_superclass_reaches_stubs)
{
    warm_family();
    class_setSuperclass(parent, object_getClass(worker(3)));
    assert_family_reaches(3);
}

ON_BOTH_PATHS(a_change_that_keeps_the_method_needs_no_new_stub)
{
    warm_family();
    add_category_body(parent, "play", 3);
    class_setSuperclass(child, root);
    assert_family_reaches(1);
    assert_int_equal(sendlab_patch_report().rewrites, 2);
}

ON_BOTH_PATHS(a_class_at_a_disposed_ones_address_gets_its_own_method)
{
    struct objc_object object = {new_class(Nil, NULL)};
    Class disposed = object.class_pointer;
    add_body(disposed, "work", 1);
    warm(work(&object));
    for (uint32_t tries = 0; tries == 0 || object.class_pointer != disposed; tries++) {
        assert_true(tries < 100000);
        objc_disposeClassPair(object.class_pointer);
        object.class_pointer = new_class(Nil, NULL);
    }
    add_body(object.class_pointer, "work", 2);
    assert_int_equal(deliver(work(&object)), 2);
}
