/* A conservative collector. A probe that knows a retired block holds its address in a register or
 * on its stack, so a block survives if a word found there points into it (ignoring the top 16
 * bits), or if a surviving block does. If some thread cannot be looked at, all survive.
 *
 * Looking at a thread may take a second, so it is done on a thread of its own, with no lock. */
#include "runtime/reclaim/collector.h"

#include "runtime/base/fatal.h"
#include "runtime/reclaim/blocks.h"
#include "runtime/reclaim/readers.h"
#include "runtime/reclaim/thread_scan.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

enum {
    /* Each is on top of twice what is live, which is more than growing tables leave behind. */
    DUE_BYTES = SENDLAB_SHRUNK(1024 * 1024, 16 * 1024),
    BEHIND_BYTES = 4 * 1024 * 1024,
    REFUSALS_BETWEEN_TRIES = 64 * 1024,
};

struct suspect {
    struct block *block;
    struct suspect *next_unread;
    bool survives;
};

static struct garbage *home;
static struct garbage claimed;
static size_t due_at = DUE_BYTES;
static uint32_t collections;

/* During a collection. */
static struct suspect *by_address;
static size_t suspect_count;
static struct suspect *unread_survivors;

bool collector_is_due(const struct garbage *kept)
{
    return !claimed.first && kept->bytes >= due_at + 2 * blocks_live_bytes();
}

static bool is_behind(const struct garbage *kept)
{
    return readers_waiting_bytes() + kept->bytes + claimed.bytes >=
           BEHIND_BYTES + 2 * blocks_live_bytes();
}

/* With nothing cached, no garbage would come to prompt another try. */
bool collector_is_behind(const struct garbage *kept)
{
    static uint32_t refusals;
    if (!is_behind(kept))
        return false;
    if (++refusals % REFUSALS_BETWEEN_TRIES == 0) {
        due_at = 0;
        reclaim_is_due = true;
    }
    return true;
}

void collector_await(const struct garbage *kept)
{
    lock_take(&runtime_mutex);
    const bool waits = claimed.first && is_behind(kept);
    const uint32_t seen = collections;
    lock_release(&runtime_mutex);
    while (waits && SENDLAB_LOAD(collections) == seen)
        sleep_on_word(&collections, seen, NULL);
}

bool collector_claim(struct garbage *kept)
{
    if (claimed.first || !kept->first)
        return false;
    home = kept;
    claimed = *kept;
    *kept = (struct garbage){0};
    return true;
}

static int compare_addresses(const void *first, const void *second)
{
    const uintptr_t left = (uintptr_t)((const struct suspect *)first)->block;
    const uintptr_t right = (uintptr_t)((const struct suspect *)second)->block;
    return (left > right) - (left < right);
}

/* May run in another thread's signal handler, while the collector waits for it. */
static void keep_blocks_named_by(const uintptr_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uintptr_t address = words[i] & (UINTPTR_MAX >> 16);
        size_t low = 0;
        size_t high = address < (uintptr_t)by_address[0].block ? 0 : suspect_count;
        while (low < high) {
            const size_t middle = low + (high - low) / 2;
            if ((uintptr_t)by_address[middle].block < address)
                low = middle + 1;
            else
                high = middle;
        }
        struct suspect *const suspect = low ? &by_address[low - 1] : NULL;
        /* A pointer just past the end counts, even if the next block starts there. */
        if (suspect && !suspect->survives &&
            address - (uintptr_t)suspect->block <= suspect->block->size) {
            suspect->survives = true;
            suspect->next_unread = unread_survivors;
            unread_survivors = suspect;
        }
    }
}

static bool find_survivors(void)
{
    suspect_count = 0;
    for (const struct block *block = claimed.first; block; block = block->next)
        suspect_count++;
    by_address = checked_calloc(suspect_count, sizeof *by_address);
    struct suspect *next = by_address;
    for (struct block *block = claimed.first; block; block = block->next)
        next++->block = block;
    qsort(by_address, suspect_count, sizeof *by_address, compare_addresses);

    unread_survivors = NULL;
    const bool saw_every_thread = thread_scan(keep_blocks_named_by);
    while (unread_survivors) {
        const struct block *const block = unread_survivors->block;
        unread_survivors = unread_survivors->next_unread;
        keep_blocks_named_by(block->words, (block->size - sizeof *block) / sizeof(uintptr_t));
    }
    return saw_every_thread;
}

/* Frees the suspects that did not survive, or with NULL, nothing. */
static void finish(const struct suspect *suspects)
{
    lock_take(&runtime_mutex);
    struct garbage dead = {0};
    if (suspects) {
        claimed = (struct garbage){0};
        for (size_t i = 0; i < suspect_count; i++)
            blocks_push(suspects[i].survives ? &claimed : &dead, suspects[i].block);
    }
    /* In proportion to what is left, so that failed tries cost linear time in all. */
    due_at = claimed.bytes + claimed.bytes / 2 + DUE_BYTES;
    blocks_move(home, &claimed);
    blocks_free(&dead);
    SENDLAB_STORE(collections, collections + 1);
    lock_release(&runtime_mutex);
    wake_sleepers(&collections, INT32_MAX);
}

void collector_run(void)
{
    const int saved_errno = errno;
    int cancellation = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    const bool saw_every_thread = find_survivors();
    struct suspect *const suspects = by_address;
    finish(saw_every_thread ? suspects : NULL);
    free(suspects);
    pthread_setcancelstate(cancellation, NULL);
    errno = saved_errno;
}

static void *run_apart(void *unused)
{
    collector_run();
    return unused;
}

void collector_start(void)
{
    const int saved_errno = errno;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_apart, NULL) == 0)
        pthread_detach(thread);
    else
        finish(NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = saved_errno;
}

void collector_after_fork(void)
{
    if (claimed.first)
        blocks_move(home, &claimed);
}
