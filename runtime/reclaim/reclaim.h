/* Memory that is read without the lock, and when it may be freed.
 *
 * A hit writes nothing, so nobody knows who is inside a probe. A thread, a green thread or the code
 * that a signal interrupted may stop in one for any length of time. So a block that has been made
 * unreachable is retired, and waits until whoever could have been reading it is gone:
 *
 * 1. Code that holds the lock, or that counts itself as a reader. The block is freed once the
 *    readers that were under way have left. This covers all that the slow path reads of ancestors.
 * 2. The probes for one class. The block joins that class's garbage, and goes with the class.
 * 3. Any probe. The block is kept.
 *
 * What 2 and 3 keep is bounded. Tables that grow leave garbage in proportion to what is live, and
 * once there is more than that, sendlab_may_discard tells back ends to change tables in place.
 * class/life.h has the rules for those that cannot, and for probes that read ancestors.
 *
 * A send may have read an object's class just before the object left it. So a disposed class rests
 * until megabytes of others have followed it, and among threads for a tenth of a second as well.
 *
 * All but the readers' functions need the lock. None calls malloc, so a signal handler may miss. */
#pragma once

#include "runtime/base/blocks.h"
#include "runtime/base/lock.h"

/* Blocks that probes may be reading. All zeros when empty, and otherwise in a chain. */
struct garbage {
    struct block_list blocks;
    size_t overdraft; /* The bytes that came while sendlab_may_discard said no. */
    struct garbage *next, **link;
};

/* Accepts NULL. Returns the block's size. */
size_t garbage_add(struct garbage *garbage, void *block);
/* Lays a disposed class's garbage to rest. */
void garbage_bury(struct garbage *garbage);

/* Between these, nothing that the thread can reach from a live class or the class table is freed.
 * It must not wait or run the program's code there. Pass the first's result to the second. */
uint32_t reader_enter(void);
void reader_leave(uint32_t ticket);

/* Where a block starts its wait for those readers. */
extern struct block_list awaiting_readers __attribute__((visibility("hidden")));
extern bool reclaim_is_due __attribute__((visibility("hidden")));
/* Frees what the readers have left. */
void reclaim_unread(void);
/* Without the lock, after a disposal. Ends the rest of the oldest classes, if that is due. */
void reclaim_classes(void);

void readers_after_fork(void);

static inline void runtime_lock(void)
{
    lock_take(&runtime_mutex);
}

/* A send uses this, and has another way if it fails. */
static inline bool runtime_try_lock(void)
{
    return lock_try(&runtime_mutex);
}

/* Memory is freed only here, so that a hook may go on reading what it has just retired. */
static inline void runtime_unlock(void)
{
    if (SENDLAB_UNLIKELY(reclaim_is_due))
        reclaim_unread();
    lock_release(&runtime_mutex);
}
