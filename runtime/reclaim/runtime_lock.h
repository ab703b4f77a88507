/* Taking and leaving the lock (see base/globals.h). Memory is freed only on the way out, so that a
 * hook may go on reading what it has just retired. */
#ifndef RUNTIME_RECLAIM_RUNTIME_LOCK_H
#define RUNTIME_RECLAIM_RUNTIME_LOCK_H

#include "runtime/base/globals.h"
#include "runtime/reclaim/reclaim.h"

static inline void runtime_lock(void)
{
    lock_take(&runtime_mutex);
}

/* A send uses this, and has another way if it fails. */
static inline bool runtime_try_lock(void)
{
    return lock_try(&runtime_mutex);
}

static inline void runtime_unlock(void)
{
    if (SENDLAB_UNLIKELY(reclaim_is_due))
        reclaim_unread();
    lock_release(&runtime_mutex);
}

#endif
