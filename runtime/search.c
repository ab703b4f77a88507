/* Searching a class and its ancestors, with the lock or without. */
#include "runtime/search.h"

#include "runtime/class_life.h"
#include "runtime/failures.h"
#include "runtime/hooks.h"
#include "runtime/lock.h"
#include "runtime/lookup_log.h"
#include "runtime/method.h"

#define INLINE static inline __attribute__((always_inline))

enum attempt { FIRST, AGAIN, LAST };

INLINE IMP search_with_lock(Class cls, uintptr_t key)
{
    for (Class owner = cls; owner; owner = owner->superclass) {
        const IMP cached =
            backend_probes_ancestors && owner != cls ? backend_probe_uncounted(owner, key) : NULL;
        if (cached) {
            LOOKUP_LOG(cls, key, "found in the cache of %s", owner->name);
            return cached;
        }
        Method method = method_find_own(owner, key);
        LOOKUP_LOG(cls, key, "%s in the %s methods of %s", method ? "found" : "not",
                   class_isMetaClass(owner) ? "class" : "instance", owner->name);
        if (method)
            return method->imp;
    }
    return NULL;
}

/* The search and the fill share one critical section, or a change between them would be lost. */
INLINE IMP search_and_fill(Class cls, SEL selector, void *cell)
{
    /* A site may have missed in its cell alone. */
    const IMP cached = cell ? backend_probe_uncounted(cls, selector->key) : NULL;
    const IMP imp = cached ? cached : search_with_lock(cls, selector->key);
    if (SENDLAB_LIKELY(imp) &&
        (SENDLAB_LIKELY(class_has(cls, CLASS_CACHED)) || class_start_caching(cls))) {
        backend_fill(cell, cls, selector, imp);
        LOOKUP_LOG(cls, selector->key, "filled");
    }
    return imp;
}

/* Each change is one store, so a search that overlaps one sees the state before or after it. Across
 * two it might pair an ancestor's later method with a class that had already left: that is false.
 */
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

INLINE IMP search_and_unlock(Class cls, SEL selector, void *cell, enum attempt attempt)
{
    runtime_counts.misses += attempt == FIRST;
    const IMP imp = search_and_fill(cls, selector, cell);
    if (!imp && attempt == LAST)
        failure_record(cls, selector->key);
    runtime_unlock_as(A_SEND);
    return imp;
}

__attribute__((noinline)) static IMP search(Class cls, SEL selector, void *cell,
                                            enum attempt attempt)
{
    for (IMP imp = NULL; !runtime_try_lock();) {
        if (search_without_lock(cls, selector->key, &imp)) {
            LOOKUP_LOG(cls, selector->key, "%s without the lock", imp ? "found" : "not found");
            return imp;
        }
    }
    return search_and_unlock(cls, selector, cell, attempt);
}

IMP search_first(Class cls, SEL selector, void *cell)
{
    return SENDLAB_LIKELY(runtime_try_lock()) ? search_and_unlock(cls, selector, cell, FIRST)
                                              : search(cls, selector, cell, FIRST);
}

IMP search_again(Class cls, SEL selector, void *cell)
{
    return search(cls, selector, cell, AGAIN);
}

IMP search_last(Class cls, SEL selector, void *cell)
{
    return search(cls, selector, cell, LAST);
}
