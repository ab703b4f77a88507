/* The floor's runtime. It hands out distinct classes, selectors and objects, and does nothing else,
 * so the floor's time is that of the workload's own loops, calls and bodies. */
#include "bench/workloads/objc_api.h"

#include <glib.h>
#include <sendlab/layout.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

SEL sel_registerName(const char *name)
{
    return g_new0(struct objc_selector, 1);
}

BOOL sel_isEqual(SEL first, SEL second)
{
    return first == second;
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extra_bytes)
{
    Class pair = g_new0(struct objc_class, 2);
    pair->isa = pair + 1;
    pair->superclass = superclass;
    return pair;
}

void objc_registerClassPair(Class cls) {}

Class class_getSuperclass(Class cls)
{
    return cls->superclass;
}

id class_createInstance(Class cls, size_t extra_bytes)
{
    id object = g_malloc0(sizeof *object + extra_bytes);
    object->class_pointer = cls;
    return object;
}

BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char *types)
{
    return YES;
}

IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types)
{
    return NULL;
}

BOOL class_respondsToSelector(Class cls, SEL selector)
{
    return NO;
}

IMP class_getMethodImplementation(Class cls, SEL selector)
{
    return NULL;
}

void sendlab_attach_category(Class cls, const struct sendlab_method *methods, size_t count) {}

id sendlab_signature_with_types(const char *types, const char **problem)
{
    return nil;
}

void sendlab_invocation_invoke_with_target(id invocation, id target) {}
// NOLINTEND(misc-unused-parameters)
