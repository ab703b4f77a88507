/* The ways of a lock that go through the kernel. */
#include "runtime/base/lock.h"

#include "runtime/base/fatal.h"
#include "runtime/base/kernel.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <linux/futex.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "waiters sleep on a lock's low half");

/* On a cache line of its own, since every miss writes to it. */
_Alignas(64) struct lock runtime_mutex;
struct lock loading_mutex;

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
    KERNEL(futex, word, FUTEX_WAKE_PRIVATE, how_many);
}

struct timespec time_after(int32_t nanoseconds)
{
    enum { SECOND = 1000 * 1000 * 1000 };
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    now.tv_nsec += nanoseconds;
    return (struct timespec){now.tv_sec + now.tv_nsec / SECOND, now.tv_nsec % SECOND};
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
        sleep_on_word((const uint32_t *)lock, (uint32_t)marked, NULL);
    }
}

void lock_release_among_threads(struct lock *lock)
{
    if (__atomic_exchange_n(&lock->word, 0, __ATOMIC_RELEASE) & LOCK_HAS_WAITERS)
        wake_sleepers((const uint32_t *)lock, 1);
}
