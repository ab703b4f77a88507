/* Memory that is read without the lock, and when it may be freed.
 *
 * A hit writes nothing, so nobody knows which threads are inside a probe, and a thread may stop in
 * one for any length of time. A block that has been made unreachable is retired, and what frees it
 * depends on who could have been reading it:
 *
 * 1. Only code that holds the lock, or that counts itself as a reader (see below). The block is
 *    freed once the readers that were under way have left. No send waits for that: it is looked at
 *    again whenever the lock is released. This covers all that the slow path reads of ancestors.
 * 2. Only the probes for one class. The block joins that class's garbage, which is freed with the
 *    class, since a program may not dispose of a class while a send to it is under way.
 * 3. Any probe. The block is kept.
 *
 * What 2 and 3 keep is bounded. Tables that grow leave garbage in proportion to what is live, and
 * once there is more than that, sendlab_may_discard tells back ends to change tables in place.
 * class_life.h has the rules for those that cannot, and for probes that read ancestors.
 *
 * While the process has one thread, no probe is under way unless a signal handler has interrupted
 * it. So everything counts as freed at once, and is reused a batch at a time, at a moment when no
 * handler is running (handlers.c).
 *
 * A back end that does not say how far its probes reach may have them read any block, and may
 * retire without limit. For it alone, a thread of ours searches the other threads' registers and
 * stacks for pointers to retired blocks (collector.c).
 *
 * All but the readers' functions need the lock. None calls malloc, so a signal handler may miss. */
#ifndef RUNTIME_RECLAIM_RECLAIM_H
#define RUNTIME_RECLAIM_RECLAIM_H

#include <sendlab/backend.h>

/* Only dispatch data counts towards `bytes`. Classes, method lists and names are bookkeeping. */
enum memory_use { BOOKKEEPING, DISPATCH_DATA };

/* Zeroed. Released with sendlab_retire_unread (1), garbage_add (2) or sendlab_retire (3). */
void *memory_allocate(size_t size, enum memory_use use) __attribute__((returns_nonnull));
char *memory_copy_string(const char *text) __attribute__((returns_nonnull));

/* A list of retired blocks. All zeros when empty. */
struct garbage {
    struct block *first;
    size_t bytes;
};

/* Accepts NULL. Returns the bytes by which the list grew. */
size_t garbage_add(struct garbage *garbage, void *block);
/* A class's blocks go the first way, and then to the collector if a probe might still read them. */
void garbage_release(struct garbage *garbage, bool for_collector);

/* Between these, nothing that the thread can reach from a live class or the class table is freed.
 * It must not wait or run the program's code there. Pass the first's result to the second. */
uint32_t reader_enter(void);
void reader_leave(uint32_t ticket);

/* A send may be in a signal handler, where it cannot start a thread. */
enum caller { NOT_A_SEND, A_SEND };

extern bool reclaim_is_due __attribute__((visibility("hidden")));
void reclaim_and_unlock(enum caller caller);

/* Without the lock, and not in a send. Lets readers or the collector catch up, if they lag. */
void reclaim_catch_up(void);

void reclaim_after_fork(void);

#endif
