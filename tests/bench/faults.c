/* Faults for a worker, put between its workloads and its runtime by the linker's --wrap.
 *
 *   WRONG_LOOKUP=N    that one lookup gives another method
 *   IGNORE_CHANGES=1  replaced methods and categories have no effect */
#include "bench/sites/bodies.h"

#include <sendlab/category.h>
#include <stdatomic.h>
#include <stdlib.h>

#define WRAPPED(function) __typeof__(function) __real_##function, __wrap_##function

WRAPPED(objc_msg_lookup);
WRAPPED(objc_msg_lookup_super);
WRAPPED(class_replaceMethod);
WRAPPED(sendlab_attach_category);

static atomic_long lookups_left;

__attribute__((constructor)) static void read_fault(void)
{
    const char *number = getenv("WRONG_LOOKUP");
    lookups_left = number ? strtol(number, NULL, 10) : 0;
}

static IMP spoil(IMP found)
{
    if (lookups_left <= 0 || --lookups_left != 0)
        return found;
    return body_imp(found == body_imp(1) ? 2 : 1);
}

IMP __wrap_objc_msg_lookup(id receiver, SEL selector)
{
    return spoil(__real_objc_msg_lookup(receiver, selector));
}

IMP __wrap_objc_msg_lookup_super(struct objc_super *super, SEL selector)
{
    return spoil(__real_objc_msg_lookup_super(super, selector));
}

IMP __wrap_class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types)
{
    return getenv("IGNORE_CHANGES") ? NULL : __real_class_replaceMethod(cls, selector, imp, types);
}

void __wrap_sendlab_attach_category(Class cls, const struct sendlab_method *methods, size_t count)
{
    if (!getenv("IGNORE_CHANGES"))
        __real_sendlab_attach_category(cls, methods, count);
}
