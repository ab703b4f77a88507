/* The ways of a lock that go through the kernel. */
#include "runtime/base/lock.h"

#include "runtime/base/fatal.h"
#include "runtime/base/kernel.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <linux/futex.h>
#include <time.h>

enum { SECOND = 1000 * 1000 * 1000 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "waiters sleep on a lock's low half");

/* On a cache line of its own, since every miss writes to it. */
_Alignas(64) struct lock runtime_mutex;
struct lock loading_mutex;

bool sleep_on_word(const uint32_t *word, uint32_t seen, int64_t deadline)
{
    const struct timespec end = {deadline / SECOND, deadline % SECOND};
    return KERNEL(futex, word, FUTEX_WAIT_BITSET_PRIVATE, seen, deadline ? &end : NULL, NULL,
                  FUTEX_BITSET_MATCH_ANY) != -ETIMEDOUT;
}

void wake_sleepers(const uint32_t *word, int32_t how_many)
{
    KERNEL(futex, word, FUTEX_WAKE_PRIVATE, how_many);
}

int64_t nanoseconds_now(void)
{
    struct timespec now = {0};
    KERNEL(clock_gettime, CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

/* The innermost exported function on the stack. The runtime's own functions are hidden. */
__attribute__((noinline, cold)) static const char *name_of_call(void)
{
    enum { MOST_FRAMES = 16 };
    void *frames[MOST_FRAMES];
    Dl_info own, found;
    const int count = dladdr((void *)name_of_call, &own) ? backtrace(frames, MOST_FRAMES) : 0;
    for (int frame = 0; frame < count; frame++)
        if (dladdr(frames[frame], &found) && found.dli_fbase == own.dli_fbase && found.dli_sname)
            return found.dli_sname;
    return "a function";
}

void lock_wait_and_take(struct lock *lock)
{
    if (lock_is_mine(lock))
        runtime_fatal("sendlab: a signal handler or a back end's hook called %s, which needs the "
                      "lock that its own thread holds",
                      name_of_call());
    for (;;) {
        uintptr_t word = __atomic_load_n(&lock->word, __ATOMIC_RELAXED);
        /* A waiter that takes the lock cannot know that it was the last. */
        const uintptr_t marked = (word ? word : this_thread()) | LOCK_HAS_WAITERS;
        if (!__atomic_compare_exchange_n(&lock->word, &word, marked, false, __ATOMIC_ACQUIRE,
                                         __ATOMIC_RELAXED))
            continue;
        if (!word)
            return;
        sleep_on_word((const uint32_t *)lock, (uint32_t)marked, NO_DEADLINE);
    }
}

void lock_release_among_threads(struct lock *lock)
{
    if (__atomic_exchange_n(&lock->word, 0, __ATOMIC_RELEASE) & LOCK_HAS_WAITERS)
        wake_sleepers((const uint32_t *)lock, 1);
}
