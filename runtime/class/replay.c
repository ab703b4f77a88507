/* The changes that only a VM's log makes to a class. */
#include "runtime/class/failures.h"

#include <sendlab/replay.h>

uintptr_t sendlab_missing_method(void)
{
    return 0;
}

void sendlab_set_class_key(Class cls, uintptr_t key)
{
    initialize_if_due(cls);
    SENDLAB_STORE(cls->state->key, key);
    SENDLAB_STORE(cls->isa->state->key, key);
}

void sendlab_flush_class(Class side)
{
    runtime_lock();
    invalidate_methods(side, SENDLAB_ALL_KEYS);
    runtime_unlock();
}

static void detach_and_empty(Class side)
{
    failures_discard(side);
    backend_detach(side);
    side->table = side->state->backend_data = NULL;
    side->word = 0;
}

void sendlab_renew_class(Class cls)
{
    runtime_lock();
    invalidate_for_disposal(cls);
    detach_and_empty(cls->isa);
    detach_and_empty(cls);
    backend_attach(cls);
    backend_attach(cls->isa);
    runtime_unlock();
}
