/* Walks the classes that inherit a change, parents first. */
#include "runtime/class/failures.h"

/* The class in use after `cls` in the tree under `top`. Others have nothing to forget. */
static Class next_in_use(Class top, Class cls)
{
    cls = class_walk_next(top, cls, true);
    while (cls && !class_has(cls, CLASS_IN_USE))
        cls = class_walk_next(top, cls, false);
    return cls;
}

void invalidate_methods(Class top, uintptr_t key)
{
    if (!class_has(top, CLASS_IN_USE))
        return;
    for (Class cls = top; cls; cls = next_in_use(top, cls)) {
        failures_mend(cls, key);
        backend_invalidate(cls, key);
    }
}

void invalidate_ancestry(Class top)
{
    if (!class_has(top, CLASS_IN_USE))
        return;
    for (Class cls = top; cls; cls = next_in_use(top, cls)) {
        /* A new ancestor may bring a resolver that knows better. */
        failures_forget(cls);
        backend_invalidate(cls, SENDLAB_ALL_KEYS);
    }
}
