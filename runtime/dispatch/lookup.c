/* The slow lookup: +initialize, the method lists up the hierarchy, the resolver, the lists again.
 * What it finds goes to the back end; what it does not is recorded with the class, so that the
 * resolver is asked once and later negative answers take no lock. */
#include "runtime/dispatch/lookup.h"

#include "runtime/abi/entry_points.h"
#include "runtime/base/hooks.h"
#include "runtime/class/class.h"
#include "runtime/class/failures.h"
#include "runtime/class/initialize.h"
#include "runtime/class/lookup_log.h"
#include "runtime/class/method.h"
#include "runtime/dispatch/search.h"
#include "runtime/reclaim/runtime_lock.h"
#include "runtime/selector/selector.h"

#include <objc/message.h>

IMP lookup_without_resolving(Class cls, SEL selector)
{
    if (!selector)
        return NULL;
    const IMP imp = backend_probe(cls, selector->key);
    return imp ? imp : search(cls, selector, NULL, FIRST_ATTEMPT);
}

static void ask_resolver(Class cls, Class receiver, SEL resolver, SEL missing)
{
    if (!resolver)
        return;
    /* The program sent nothing here, so this is neither a hit nor a miss. */
    Class meta = object_getClass((id)receiver);
    if (!backend_probe_uncounted(meta, resolver->key) &&
        !search(meta, resolver, NULL, MIDDLE_ATTEMPT))
        return;
    const IMP imp = objc_msg_lookup((id)receiver, resolver);
    LOOKUP_LOG(cls, missing->key, "asking +%s", sel_getName(resolver));
    ((BOOL(*)(Class, SEL, SEL))(void (*)(void))imp)(receiver, resolver, missing);
}

__attribute__((noinline, cold)) static IMP resolve(Class cls, SEL selector, void *cell)
{
    if (class_isMetaClass(cls)) {
        ask_resolver(cls, cls->state->instance_side, HOOK("resolveClassMethod:"), selector);
        const IMP imp = search(cls, selector, cell, MIDDLE_ATTEMPT);
        if (imp)
            return imp;
    }
    ask_resolver(cls, cls, HOOK("resolveInstanceMethod:"), selector);
    return search(cls, selector, cell, LAST_ATTEMPT);
}

SEARCH_INLINE IMP search_or_resolve(Class cls, SEL selector, void *cell)
{
    const IMP imp = search_first(cls, selector, cell);
    return SENDLAB_LIKELY(imp) ? imp : resolve(cls, selector, cell);
}

IMP lookup_for_send(Class cls, SEL selector, void *cell)
{
    if (SENDLAB_UNLIKELY(!class_has(cls, CLASS_INITIALIZED)))
        initialize_if_due(cls);
    if (!failure_on_record(cls, selector->key))
        return search_or_resolve(cls, selector, cell);
    LOOKUP_LOG(cls, selector->key, "failure is on record");
    return NULL;
}

__attribute__((noinline)) static BOOL finds_method(Class cls, SEL selector)
{
    return backend_probe(cls, selector->key) || search_or_resolve(cls, selector, NULL);
}

/* Foundation asks on every allocation, and nearly always hears no: that answer needs no frame. */
__attribute__((aligned(64))) BOOL class_respondsToSelector(Class cls, SEL selector)
{
    if (SENDLAB_UNLIKELY(!cls || !selector))
        return NO;
    if (SENDLAB_LIKELY(class_has(cls, failure_flag(selector->key))) ||
        failure_on_record(cls, selector->key))
        return NO;
    return finds_method(cls, selector);
}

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
    return !method && resolve(cls, selector, NULL) ? find_for_user(cls, selector, false) : method;
}

Method class_getClassMethod(Class cls, SEL selector)
{
    return class_getInstanceMethod(cls && !class_isMetaClass(cls) ? cls->isa : cls, selector);
}
