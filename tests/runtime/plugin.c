/* The suite's plug-in, which is linked with its own call sites. Each copy that is opened has a name
 * of its own written over the two below. It is laid out as a compiler lays out a module. */
#include "tests/runtime/harness/plugins.h"

#include "runtime/abi/abi.h"
#include "tests/runtime/harness/sites.h"

static const char host_name[] = HOST_NAME_MARK;
static const char own_name[] = OWN_NAME_MARK;

static const char *answer_own_name(id self, SEL selector)
{
    (void)self, (void)selector;
    return own_name;
}

static struct objc_method_list methods = {
    NULL, 1, .methods = {{(uintptr_t) "plugin", "*@:", (IMP)(void (*)(void))answer_own_name}}};
static struct objc_class own_class = {.isa = &(struct objc_class){.name = own_name},
                                      .superclass = (Class)host_name,
                                      .name = own_name,
                                      .methods = &methods};
static struct module_symbols symbols = {.class_count = 1, .definitions = {&own_class, NULL}};
static struct objc_module module = {MODULE_VERSION, sizeof module, "plugin", &symbols};

__attribute__((constructor)) static void load_module(void)
{
    if (*(const volatile char *)own_name)
        __objc_exec_class(&module);
}

static Class find_host(void)
{
    return objc_get_class(host_name);
}

const struct plugin plugin = {find_host, lookup_at_site};
