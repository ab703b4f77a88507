/* Counted readers. A block is unread once each of two counts has been seen at zero since it was
 * retired, because a reader that counts itself after that finds the block unlinked. New readers all
 * join one count, so the other reaches zero however many there are. */
#include "runtime/reclaim/reclaim.h"

static _Alignas(64) uint32_t counts[2];
static uint32_t open_count;

bool reclaim_is_due;
struct block_list awaiting_readers;
static struct block_list awaiting_one_count;

uint32_t reader_enter(void)
{
    const uint32_t ticket = __atomic_load_n(&open_count, __ATOMIC_RELAXED);
    __atomic_fetch_add(&counts[ticket], 1, __ATOMIC_ACQ_REL);
    return ticket;
}

void reader_leave(uint32_t ticket)
{
    __atomic_fetch_sub(&counts[ticket], 1, __ATOMIC_ACQ_REL);
}

void reclaim_unread(void)
{
    while ((reclaim_is_due = awaiting_readers.first || awaiting_one_count.first)) {
        const uint32_t closed_count = !open_count;
        /* A write, so that the next reader to join this count sees all that came before. */
        if (__atomic_fetch_add(&counts[closed_count], 0, __ATOMIC_ACQ_REL) != 0)
            return;
        blocks_free(&awaiting_one_count);
        awaiting_one_count = awaiting_readers;
        awaiting_readers = (struct block_list){0};
        __atomic_store_n(&open_count, closed_count, __ATOMIC_RELAXED);
    }
}

void readers_after_fork(void)
{
    counts[0] = counts[1] = 0;
}
