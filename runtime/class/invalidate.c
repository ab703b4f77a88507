/* Walks the classes that inherit a change, parents first. */
#include "runtime/class/failures.h"
#include "runtime/class/lookup_log.h"

static bool is_disposing;

/* Other classes have nothing to forget. But a change to any may empty the whole of a VM's cache. */
static bool is_in_use(Class cls)
{
    return class_has(cls, CLASS_IN_USE) || backend_has_recorded_keys;
}

/* The class in use after `cls` in the tree under `top`. */
static Class next_in_use(Class top, Class cls)
{
    cls = class_walk_next(top, cls, true);
    while (cls && !is_in_use(cls))
        cls = class_walk_next(top, cls, false);
    return cls;
}

void invalidate_methods(Class top, uintptr_t key)
{
    if (!is_in_use(top))
        return;
    IF_WATCHING(watch_before_change(top, false));
    for (Class cls = top; cls; cls = next_in_use(top, cls)) {
        failures_mend(cls, key);
        backend_invalidate(cls, key);
    }
    IF_WATCHING(watch_after_change(top, key, false));
}

void invalidate_ancestry(Class top)
{
    if (!is_in_use(top))
        return;
    IF_WATCHING(watch_before_change(top, true));
    for (Class cls = top; cls; cls = next_in_use(top, cls)) {
        /* A new ancestor may bring a resolver that knows better. */
        failures_forget(cls);
        backend_invalidate(cls, SENDLAB_ALL_KEYS);
    }
    IF_WATCHING(watch_after_change(top, SENDLAB_ALL_KEYS, true));
}

void invalidate_for_disposal(Class cls)
{
    is_disposing = true;
    invalidate_ancestry(cls);
    invalidate_ancestry(cls->isa);
    is_disposing = false;
}

bool sendlab_is_disposing(void)
{
    return is_disposing;
}
