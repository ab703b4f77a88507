/* A lock of one word, which names the thread that holds it. It is not recursive.
 *
 * A pthread mutex would not do: a signal handler may try this lock, a thread can ask whether it is
 * the holder, and the answer is still right in the child of a fork. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/single_threaded.h>

/* All zeros when free. */
struct lock {
    uintptr_t word;
};

enum { LOCK_HAS_WAITERS = 1, NO_DEADLINE = 0 };

static inline uintptr_t this_thread(void)
{
    return (uintptr_t)__builtin_thread_pointer();
}

static inline bool lock_is_mine(const struct lock *lock)
{
    const uintptr_t word = __atomic_load_n(&lock->word, __ATOMIC_RELAXED);
    return (word & ~(uintptr_t)LOCK_HAS_WAITERS) == this_thread();
}

/* In one step even for a lone thread, which may be switching between green threads. */
static inline bool lock_try(struct lock *lock)
{
    uintptr_t word = __atomic_load_n(&lock->word, __ATOMIC_RELAXED);
    return __builtin_expect(word == 0, 1) &&
           __atomic_compare_exchange_n(&lock->word, &word, this_thread(), false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

/* Ends the program if this thread is the holder. */
void lock_wait_and_take(struct lock *lock);
void lock_release_among_threads(struct lock *lock);

static inline void lock_take(struct lock *lock)
{
    if (!lock_try(lock))
        lock_wait_and_take(lock);
}

static inline void lock_release(struct lock *lock)
{
    if (__builtin_expect(__libc_single_threaded, 1))
        __atomic_store_n(&lock->word, 0, __ATOMIC_RELEASE);
    else
        lock_release_among_threads(lock);
}

/* For a thread that may be the holder already, as a signal handler may find. False if it was. Pass
 * the result to lock_leave. */
static inline bool lock_enter(struct lock *lock)
{
    if (lock_is_mine(lock))
        return false;
    lock_take(lock);
    return true;
}

static inline void lock_leave(struct lock *lock, bool entered)
{
    if (entered)
        lock_release(lock);
}

/* The monotonic clock, which deadlines go by. */
int64_t nanoseconds_now(void);
/* Sleeps while the word is `seen`, and may wake early. False once the deadline has passed. It keeps
 * errno and is no cancellation point. */
bool sleep_on_word(const uint32_t *word, uint32_t seen, int64_t deadline);
void wake_sleepers(const uint32_t *word, int32_t how_many);

/* A thread takes `loading_mutex`, then `runtime_mutex`, then the locks of atomic properties (two in
 * order of address), then those of the monitors' table. It holds none of them while the program's
 * code runs, or while it waits for a class, a monitor, or the rest of disposed classes. */

/* Over the loader's queues, the list of loaded files, and the making of built-in classes. */
extern struct lock loading_mutex __attribute__((visibility("hidden")));
/* "The lock": over selectors, classes, method lists, memory and the back end's hooks. */
extern struct lock runtime_mutex __attribute__((visibility("hidden")));
