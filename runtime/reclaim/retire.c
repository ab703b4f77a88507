/* Sends each retired block on one of the ways that reclaim.h describes. */
#include "runtime/reclaim/blocks.h"
#include "runtime/reclaim/collector.h"
#include "runtime/reclaim/handlers.h"
#include "runtime/reclaim/readers.h"

enum {
    /* What a lone thread retires before it looks for a signal handler. */
    BATCH_BYTES = SENDLAB_SHRUNK(32 * 1024, 1),
    /* The garbage that may be kept beyond as much as is live. */
    ALLOWANCE_BYTES = SENDLAB_SHRUNK(1024 * 1024, 4096),
    /* Past this, a disposal pauses for a reader that was descheduled. It does not wait for ever,
     * since the reader may be in a signal handler that waits for the disposing thread. */
    READERS_LAG_BYTES = 1024 * 1024,
    MOST_PAUSES = 100,
    PAUSE_NANOSECONDS = 500 * 1000,
};

bool reclaim_is_due;
static struct garbage kept;
static size_t bytes_in_batch;
static bool last_batch_was_kept;
static bool readers_lag;

size_t garbage_add(struct garbage *garbage, void *words)
{
    if (!words)
        return 0;
    struct block *const block = (struct block *)words - 1;
    const uint64_t size = block->size;
    bytes_in_batch += size;
    reclaim_is_due |= bytes_in_batch >= BATCH_BYTES;
    if (SENDLAB_LIKELY(__libc_single_threaded && !last_batch_was_kept)) {
        runtime_counts.bytes -= block->counted ? size : 0;
        block->counted = false;
        blocks_push(&kept, block);
        return 0;
    }
    runtime_counts.retired_bytes += block->counted ? size : 0;
    blocks_push(garbage, block);
    reclaim_is_due |= garbage == &awaiting_readers;
    return size;
}

void garbage_release(struct garbage *garbage, bool for_collector)
{
    for (struct block *block = garbage->first; block; block = block->next) {
        block->for_collector = for_collector;
        reclaim_is_due = true;
    }
    blocks_move(&awaiting_readers, garbage);
}

void sendlab_retire_unread(void *block)
{
    garbage_add(&awaiting_readers, block);
}

void sendlab_retire(void *block)
{
    if (backend_reach != SENDLAB_ANY_BLOCK) {
        garbage_add(&kept, block);
        return;
    }
    /* It must not reach the collector before a class that points to it, so it queues with those. */
    struct garbage one = {0};
    garbage_add(&one, block);
    garbage_release(&one, true);
}

bool sendlab_may_discard(void)
{
    return runtime_counts.retired_bytes <= ALLOWANCE_BYTES + blocks_live_bytes();
}

static void free_what_is_safe(void)
{
    struct garbage unread = {0};
    reclaim_is_due = readers_sort_out(&unread);
    struct garbage dead = {0};
    for (struct block *block = unread.first, *next = NULL; block; block = next) {
        next = block->next;
        blocks_push(block->for_collector ? &kept : &dead, block);
    }
    blocks_free(&dead);
    SENDLAB_STORE(readers_lag, reclaim_is_due && readers_waiting_bytes() > READERS_LAG_BYTES);
    if (bytes_in_batch < BATCH_BYTES)
        return;
    bytes_in_batch = 0;
    last_batch_was_kept = !__libc_single_threaded || handler_may_be_on_main_stack();
    if (!last_batch_was_kept)
        blocks_free(&kept);
}

void reclaim_and_unlock(enum caller caller)
{
    free_what_is_safe();
    const bool collects =
        backend_reach == SENDLAB_ANY_BLOCK && last_batch_was_kept && collector_is_due(&kept) &&
        (caller == NOT_A_SEND || !handler_may_be_running()) && collector_claim(&kept);
    lock_release(&runtime_mutex);
    if (collects)
        collector_start();
}

bool reclaim_is_behind(void)
{
    return collector_is_behind(&kept);
}

void reclaim_catch_up(void)
{
    for (int32_t pause = 0; pause < MOST_PAUSES && SENDLAB_LOAD(readers_lag); pause++) {
        static const uint32_t never_changes;
        const struct timespec deadline = time_after(PAUSE_NANOSECONDS);
        sleep_on_word(&never_changes, 0, &deadline);
        lock_take(&runtime_mutex);
        reclaim_and_unlock(NOT_A_SEND);
    }
    if (backend_reach == SENDLAB_ANY_BLOCK)
        collector_await(&kept);
}

void sendlab_reclaim(void)
{
    lock_take(&runtime_mutex);
    bytes_in_batch = BATCH_BYTES;
    free_what_is_safe();
    const bool collects = backend_reach == SENDLAB_ANY_BLOCK && collector_claim(&kept);
    lock_release(&runtime_mutex);
    if (collects)
        collector_run();
}

void reclaim_after_fork(void)
{
    readers_after_fork();
    collector_after_fork();
}
