/* Asking which method a send would reach, without sending. */
#include "runtime/class/failures.h"
#include "runtime/class/method.h"
#include "runtime/dispatch/dispatch.h"

IMP class_getMethodImplementation(Class cls, SEL selector)
{
    if (!cls || !selector)
        return NULL;
    const IMP found = backend_probe(cls, selector->key);
    return found ? found : sendlab_site_miss(nil, selector, cls, NULL);
}

/* Foundation asks on every allocation, and nearly always hears no: that answer needs no frame. */
__attribute__((aligned(64))) BOOL class_respondsToSelector(Class cls, SEL selector)
{
    if (SENDLAB_UNLIKELY(!cls || !selector))
        return NO;
    if (SENDLAB_LIKELY(class_has(cls, failure_flag(selector->key))) ||
        failure_on_record(cls, selector->key))
        return NO;
    return lookup_with_resolving(cls, selector);
}

/* One of GCC's internals, which SOPE imports. It runs +initialize, and no resolver. */
__attribute__((visibility("default"))) BOOL __objc_responds_to(id object, SEL selector);

BOOL __objc_responds_to(id object, SEL selector)
{
    Class cls = object_getClass(object);
    if (cls)
        initialize_if_due(cls);
    return cls && lookup_without_resolving(cls, selector);
}

static Method find_for_user(Class cls, SEL selector, bool counts_miss)
{
    Class owner = Nil;
    runtime_lock();
    Method method = method_find(cls, selector->key, &owner);
    runtime_counts.misses += counts_miss && !method;
    method_hand_out(owner, method);
    runtime_unlock();
    return method;
}

Method class_getInstanceMethod(Class cls, SEL selector)
{
    if (!cls || !selector)
        return NULL;
    Method method = find_for_user(cls, selector, true);
    return !method && resolve_method(cls, selector, NULL) ? find_for_user(cls, selector, false)
                                                          : method;
}

Method class_getClassMethod(Class cls, SEL selector)
{
    return class_getInstanceMethod(cls && !class_isMetaClass(cls) ? cls->isa : cls, selector);
}
