/* Sends each retired block on one of the ways that reclaim.h describes. */
#include "runtime/reclaim/reclaim.h"

enum {
    /* The garbage that may be kept beyond as much as is live. */
    ALLOWANCE_BYTES = SENDLAB_SHRUNK(1024 * 1024, 4096),
    REST_BYTES = 4 * 1024 * 1024,
    REST_NANOSECONDS = 100 * 1000 * 1000,
};

static struct garbage kept, *chain;
/* Disposed classes. The younger take the place of the older when there are enough of them. */
static struct block_list younger, older;
static int64_t end_of_rest; /* Zero until there are older ones. */

static size_t retire_to(struct block_list *list, void *words)
{
    if (!words)
        return 0;
    struct block *const block = (struct block *)words - 1;
    runtime_counts.retired_bytes += block->counted ? block->size : 0;
    blocks_push(list, block);
    return block->size;
}

void sendlab_retire_unread(void *block)
{
    reclaim_is_due |= retire_to(&awaiting_readers, block) > 0;
}

size_t garbage_add(struct garbage *garbage, void *block)
{
    if (block && !garbage->link) {
        garbage->next = chain;
        garbage->link = &chain;
        if (chain)
            chain->link = &garbage->next;
        chain = garbage;
    }
    return retire_to(&garbage->blocks, block);
}

void sendlab_retire(void *block)
{
    garbage_add(&kept, block);
}

bool sendlab_may_discard(void)
{
    return 2 * runtime_counts.retired_bytes <= ALLOWANCE_BYTES + runtime_counts.bytes;
}

/* The garbage may lie in one of its own blocks, so it is emptied before they are handed on. */
static struct block_list take(struct garbage *garbage)
{
    const struct block_list blocks = garbage->blocks;
    if (garbage->link)
        *garbage->link = garbage->next;
    if (garbage->next)
        garbage->next->link = garbage->link;
    *garbage = (struct garbage){0};
    return blocks;
}

void garbage_bury(struct garbage *garbage)
{
    struct block_list blocks = take(garbage);
    blocks_disown(&blocks);
    blocks_move(&younger, &blocks);
}

void reclaim_classes(void)
{
    static const uint32_t never_changes;
    lock_take(&runtime_mutex);
    while (younger.bytes >= REST_BYTES) {
        const int64_t end = end_of_rest;
        lock_release(&runtime_mutex);
        /* A lone thread's sleep would give nobody time to leave a probe. */
        while (end && !__libc_single_threaded && sleep_on_word(&never_changes, 0, end))
            continue;
        lock_take(&runtime_mutex);
        if (end != end_of_rest)
            continue;
        blocks_move(&awaiting_readers, &older);
        blocks_move(&older, &younger);
        end_of_rest = nanoseconds_now() + REST_NANOSECONDS;
        reclaim_unread();
    }
    lock_release(&runtime_mutex);
}

/* Inline, so that a misuse of the lock can name the function that was called. */
static inline __attribute__((always_inline)) void reclaim_now(bool is_quiescent)
{
    lock_take(&runtime_mutex);
    while (is_quiescent && chain) {
        struct block_list blocks = take(chain);
        blocks_free(&blocks);
    }
    blocks_move(&awaiting_readers, &older);
    blocks_move(&awaiting_readers, &younger);
    reclaim_unread();
    lock_release(&runtime_mutex);
}

void sendlab_reclaim(void)
{
    reclaim_now(false);
}

void sendlab_quiesce(void)
{
    reclaim_now(true);
}
