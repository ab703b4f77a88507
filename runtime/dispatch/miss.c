/* A send that missed, from start to end. The back end's probe has found nothing, so the front end
 *
 * 1. runs +initialize, if that is due;
 * 2. stops, if it is on record that the class has no such method;
 * 3. searches the method lists of the class and its ancestors, and gives what it finds to the back
 *    end, so that the next send hits;
 * 4. asks the class's resolver to add the method, searches again, and records a failure;
 * 5. forwards the message (forward/stages.c).
 *
 * The search runs none of the program's code, and never waits: it fills the back end if the lock is
 * free, and otherwise does without both. So a signal handler may send, and so may a thread whose
 * rival was descheduled with the lock held.
 *
 * Each function calls those above it. To follow a send, start at lookup_for_send. */
#include "runtime/class/failures.h"
#include "runtime/class/life.h"
#include "runtime/class/lookup_log.h"
#include "runtime/class/method.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/selector/selector.h"

/* The usual miss is compiled as one function, with `logs` false. */
#define INLINE static inline __attribute__((always_inline))
#define SEARCH_LOG(...) (logs ? LOOKUP_LOG(__VA_ARGS__) : (void)0)

/* The first counts a miss, and the last, which follows the resolvers, records a failure. */
enum attempt { FIRST_ATTEMPT, MIDDLE_ATTEMPT, LAST_ATTEMPT };

INLINE IMP search_hierarchy(Class cls, uintptr_t key, bool logs)
{
    for (Class owner = cls; owner; owner = owner->superclass) {
        const IMP cached =
            backend_probes_ancestors && owner != cls ? backend_probe_uncounted(owner, key) : NULL;
        if (cached) {
            SEARCH_LOG(cls, key, "found in the cache of %s", owner->name);
            return cached;
        }
        Method method = method_find_own(owner, key);
        SEARCH_LOG(cls, key, "%s in the %s methods of %s", method ? "found" : "not",
                   class_isMetaClass(owner) ? "class" : "instance", owner->name);
        if (method)
            return method->imp;
    }
    return NULL;
}

/* The search and the fill share one critical section, or a change between them would be lost. */
INLINE IMP search_fill_and_unlock(Class cls, SEL selector, void *cell, enum attempt attempt,
                                  bool logs)
{
    runtime_counts.misses += attempt == FIRST_ATTEMPT;
    /* A site may have missed in its cell alone. */
    const IMP cached = cell ? backend_probe_uncounted(cls, selector->key) : NULL;
    const IMP imp = cached ? cached : search_hierarchy(cls, selector->key, logs);
    if (SENDLAB_LIKELY(imp) &&
        (SENDLAB_LIKELY(class_has(cls, CLASS_CACHED)) || class_start_caching(cls))) {
        IF_WATCHING(watch_before_fill(cls, selector->key));
        backend_fill(cell, cls, selector, imp);
        SEARCH_LOG(cls, selector->key, "filled");
        IF_WATCHING(watch_after_fill(cls, selector->key));
    }
    if (!imp && attempt == LAST_ATTEMPT)
        failure_record(cls, selector->key);
    runtime_unlock();
    return imp;
}

/* Each change is one store, so a search that overlaps one sees the state before or after it. One
 * that overlaps two might pair an ancestor's later method with a class that had already left, and
 * returns false. */
static bool search_without_lock(Class cls, uintptr_t key, IMP *imp)
{
    const uint32_t ticket = reader_enter();
    const uint64_t shape = SENDLAB_LOAD(hierarchy_shape);
    Method method = NULL;
    for (Class owner = cls; owner && !method; owner = SENDLAB_LOAD(owner->superclass))
        method = method_scan(owner, key);
    *imp = method_getImplementation(method);
    reader_leave(ticket);
    return SENDLAB_LOAD(hierarchy_shape) == shape;
}

static IMP search(Class cls, SEL selector, void *cell, enum attempt attempt)
{
    for (IMP imp = NULL; !runtime_try_lock();) {
        if (search_without_lock(cls, selector->key, &imp)) {
            LOOKUP_LOG(cls, selector->key, "%s without the lock", imp ? "found" : "not found");
            return imp;
        }
    }
    return search_fill_and_unlock(cls, selector, cell, attempt, true);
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

__attribute__((noinline, cold)) IMP resolve_method(Class cls, SEL selector, void *cell)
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

INLINE IMP search_or_resolve(Class cls, SEL selector, void *cell)
{
    const IMP imp = SENDLAB_LIKELY(!lookup_log_enabled && runtime_try_lock())
                        ? search_fill_and_unlock(cls, selector, cell, FIRST_ATTEMPT, false)
                        : search(cls, selector, cell, FIRST_ATTEMPT);
    return SENDLAB_LIKELY(imp) ? imp : resolve_method(cls, selector, cell);
}

/* Steps 1 to 4. NULL means that the message must be forwarded. */
__attribute__((noinline)) static IMP lookup_for_send(Class cls, SEL selector, void *cell)
{
    if (SENDLAB_UNLIKELY(!class_has(cls, CLASS_INITIALIZED)))
        initialize_if_due(cls);
    if (!failure_on_record(cls, selector->key))
        return search_or_resolve(cls, selector, cell);
    LOOKUP_LOG(cls, selector->key, "failure is on record");
    return NULL;
}

/* Where each kind of send comes in. A site that looked up calls what it gets, so it is given a
 * method that forwards. A messenger has saved the arguments, and can forward at once. */

IMP sendlab_site_miss(id receiver, SEL selector, Class cls, void *cell)
{
    const IMP imp = lookup_for_send(cls, selector, cell);
    return imp ? imp : forwarding_method(receiver, cls, selector);
}

IMP lookup_miss(id receiver, SEL selector)
{
    return sendlab_site_miss(receiver, selector, object_getClass(receiver), NULL);
}

IMP lookup_super_miss(const struct objc_super *super, SEL selector)
{
    return sendlab_site_miss(super->self, selector, super->super_class, NULL);
}

IMP messenger_miss(id *receiver, SEL selector, Class cls, enum result_convention entry)
{
    if (BUILD_IS_COUNTED && cls != object_getClass(*receiver))
        IF_WATCHING(watch_super_send(*receiver, cls, selector->key));
    /* This is the only probe of a back end that has no messenger. */
    IMP imp = backend_probe(cls, selector->key);
    if (!imp)
        imp = lookup_for_send(cls, selector, NULL);
    return imp ? imp : forward_message(receiver, selector, entry);
}

/* Questions about methods take only some of the steps. */

BOOL lookup_with_resolving(Class cls, SEL selector)
{
    return backend_probe(cls, selector->key) || search_or_resolve(cls, selector, NULL);
}

IMP lookup_without_resolving(Class cls, SEL selector)
{
    if (!selector)
        return NULL;
    const IMP imp = backend_probe(cls, selector->key);
    return imp ? imp : search(cls, selector, NULL, FIRST_ATTEMPT);
}
