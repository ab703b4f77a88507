/* The linker's --wrap puts these functions between the workloads and the runtime. */
#include "tests/bench/observer.h"

#include "bench/sites/bodies.h"

#include <glib.h>
#include <sendlab/category.h>

static _Thread_local uint64_t *sum;
static GHashTable *ranks;

void observe_into(uint64_t *checksum)
{
    sum = checksum;
    ranks = g_hash_table_new(NULL, NULL);
}

void observe_number(uint64_t number)
{
    if (sum)
        *sum = ((*sum << 7 | *sum >> 57) + number + 1) * 0x9e3779b97f4a7c15U;
}

/* An address counts as the rank of its first appearance. */
static void observe(const char *event, const void *first, const void *second, const void *third)
{
    const void *const addresses[] = {first, second, third};
    for (size_t index = 0; sum && index < G_N_ELEMENTS(addresses); index++) {
        void *rank = g_hash_table_lookup(ranks, addresses[index]);
        if (!rank) {
            rank = GUINT_TO_POINTER(g_hash_table_size(ranks) + 1);
            g_hash_table_insert(ranks, (void *)addresses[index], rank);
        }
        observe_number(GPOINTER_TO_UINT(rank));
    }
    if (sum)
        observe_number(g_str_hash(event));
}

#define WRAP(type, function, ...)                                                                  \
    __typeof__(function) __real_##function, __wrap_##function;                                     \
    type __wrap_##function(__VA_ARGS__)
#define SITE __builtin_return_address(0)

WRAP(IMP, objc_msg_lookup, id receiver, SEL selector)
{
    observe("send", SITE, receiver, selector);
    observe("to", object_getClass(receiver), NULL, NULL);
    return __real_objc_msg_lookup(receiver, selector);
}

WRAP(IMP, objc_msg_lookup_super, struct objc_super *super, SEL selector)
{
    observe("super", SITE, super->super_class, selector);
    return __real_objc_msg_lookup_super(super, selector);
}

WRAP(BOOL, class_respondsToSelector, Class cls, SEL selector)
{
    observe("responds", SITE, cls, selector);
    return __real_class_respondsToSelector(cls, selector);
}

WRAP(IMP, class_getMethodImplementation, Class cls, SEL selector)
{
    observe("find", cls, selector, NULL);
    return __real_class_getMethodImplementation(cls, selector);
}

WRAP(SEL, sel_registerName, const char *name)
{
    SEL selector = __real_sel_registerName(name);
    observe(name, selector, NULL, NULL);
    return selector;
}

WRAP(Class, objc_allocateClassPair, Class superclass, const char *name, size_t extra_bytes)
{
    Class cls = __real_objc_allocateClassPair(superclass, name, extra_bytes);
    observe(name, cls, object_getClass((id)cls), superclass);
    return cls;
}

WRAP(BOOL, class_addMethod, Class cls, SEL selector, IMP imp, const char *types)
{
    observe(types, cls, selector, (const void *)imp);
    return __real_class_addMethod(cls, selector, imp, types);
}

WRAP(IMP, class_replaceMethod, Class cls, SEL selector, IMP imp, const char *types)
{
    observe("replace", cls, selector, (const void *)imp);
    return __real_class_replaceMethod(cls, selector, imp, types);
}

WRAP(void, sendlab_attach_category, Class cls, const struct sendlab_method *methods, size_t count)
{
    for (size_t index = 0; index < count; index++)
        observe("category", cls, methods[index].selector, (const void *)methods[index].imp);
    __real_sendlab_attach_category(cls, methods, count);
}

/* Pressure asks nothing of the runtime, so it is compiled here to show which bodies it calls. */
#define body_imp(number) (observe_number(number), body_imp(number))
#include "bench/replay/pressure.c" // NOLINT(bugprone-suspicious-include)
