/* The step of a slow lookup that reads the method lists. It runs none of the program's code, and
 * never waits: it fills the back end if the lock is free, and otherwise does without both. So a
 * signal handler may send, and so may a thread whose rival was descheduled with the lock held. */
#ifndef RUNTIME_DISPATCH_SEARCH_H
#define RUNTIME_DISPATCH_SEARCH_H

#include "runtime/base/hooks.h"
#include "runtime/class/failures.h"
#include "runtime/class/life.h"
#include "runtime/class/lookup_log.h"
#include "runtime/class/method.h"
#include "runtime/reclaim/runtime_lock.h"

#define SEARCH_INLINE static inline __attribute__((always_inline))

/* The first counts a miss, and the last, which follows the resolvers, records a failure. */
enum attempt { FIRST_ATTEMPT, MIDDLE_ATTEMPT, LAST_ATTEMPT };

/* The IMP or NULL. `cell` is the call site's, or NULL. */
IMP search(Class cls, SEL selector, void *cell, enum attempt attempt);

#define SEARCH_LOG(...) (logs ? LOOKUP_LOG(__VA_ARGS__) : (void)0)

SEARCH_INLINE IMP search_with_lock(Class cls, uintptr_t key, bool logs)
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
SEARCH_INLINE IMP search_and_fill(Class cls, SEL selector, void *cell, bool logs)
{
    /* A site may have missed in its cell alone. */
    const IMP cached = cell ? backend_probe_uncounted(cls, selector->key) : NULL;
    const IMP imp = cached ? cached : search_with_lock(cls, selector->key, logs);
    if (SENDLAB_LIKELY(imp) &&
        (SENDLAB_LIKELY(class_has(cls, CLASS_CACHED)) || class_start_caching(cls))) {
        backend_fill(cell, cls, selector, imp);
        SEARCH_LOG(cls, selector->key, "filled");
    }
    return imp;
}

SEARCH_INLINE IMP search_and_unlock(Class cls, SEL selector, void *cell, enum attempt attempt,
                                    bool logs)
{
    runtime_counts.misses += attempt == FIRST_ATTEMPT;
    const IMP imp = search_and_fill(cls, selector, cell, logs);
    if (!imp && attempt == LAST_ATTEMPT)
        failure_record(cls, selector->key);
    runtime_unlock();
    return imp;
}

/* The usual case is compiled into its caller. */
SEARCH_INLINE IMP search_first(Class cls, SEL selector, void *cell)
{
    return SENDLAB_LIKELY(!lookup_log_enabled && runtime_try_lock())
               ? search_and_unlock(cls, selector, cell, FIRST_ATTEMPT, false)
               : search(cls, selector, cell, FIRST_ATTEMPT);
}

#endif
