/* The search in general: with the lock or without, and with a log. */
#include "runtime/dispatch/search.h"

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

IMP search(Class cls, SEL selector, void *cell, enum attempt attempt)
{
    for (IMP imp = NULL; !runtime_try_lock();) {
        if (search_without_lock(cls, selector->key, &imp)) {
            LOOKUP_LOG(cls, selector->key, "%s without the lock", imp ? "found" : "not found");
            return imp;
        }
    }
    return search_and_unlock(cls, selector, cell, attempt, true);
}
