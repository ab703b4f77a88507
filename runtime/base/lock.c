/* The ways of a lock that go through the kernel. */
#include "runtime/base/lock.h"

#include "runtime/base/fatal.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "waiters sleep on a lock's low half");

bool sleep_on_word(const uint32_t *word, uint32_t seen, const struct timespec *deadline)
{
    const int saved_errno = errno;
    const bool expired = syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, seen, deadline, NULL,
                                 FUTEX_BITSET_MATCH_ANY) != 0 &&
                         errno == ETIMEDOUT;
    errno = saved_errno;
    return !expired;
}

void wake_sleepers(const uint32_t *word, int32_t how_many)
{
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, how_many);
}

struct timespec time_after(int32_t nanoseconds)
{
    enum { SECOND = 1000 * 1000 * 1000 };
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    now.tv_nsec += nanoseconds;
    return (struct timespec){now.tv_sec + now.tv_nsec / SECOND, now.tv_nsec % SECOND};
}

void lock_wait_and_take(struct lock *lock)
{
    if (lock_is_mine(lock))
        runtime_fatal("sendlab: a signal handler or a back end's hook called a function that "
                      "needs the lock that its own thread holds");
    for (;;) {
        uintptr_t word = __atomic_load_n(&lock->word, __ATOMIC_RELAXED);
        /* A waiter that takes the lock cannot know that it was the last. */
        const uintptr_t marked = (word ? word : this_thread()) | LOCK_HAS_WAITERS;
        if (!__atomic_compare_exchange_n(&lock->word, &word, marked, false, __ATOMIC_ACQUIRE,
                                         __ATOMIC_RELAXED))
            continue;
        if (!word)
            return;
        sleep_on_word((const uint32_t *)lock, (uint32_t)marked, NULL);
    }
}

void lock_release_among_threads(struct lock *lock)
{
    if (__atomic_exchange_n(&lock->word, 0, __ATOMIC_RELEASE) & LOCK_HAS_WAITERS)
        wake_sleepers((const uint32_t *)lock, 1);
}
