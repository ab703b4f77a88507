/* A fork waits for the two locks, so the child gets whole tables. There, the runtime forgets
 * whatever the threads that are gone were holding, running or waiting for. */
#include "runtime/abi/abi.h"
#include "runtime/class/class.h"

#include <pthread.h>

/* Zero, unless the fork is in a signal handler that interrupted the holder of a lock. */
static enum { HELD_NEITHER, HELD_LOADING, HELD_RUNTIME } already;

static void take_locks(void)
{
    if (lock_is_mine(&runtime_mutex)) {
        already = HELD_RUNTIME;
        return;
    }
    const bool entered = lock_enter(&loading_mutex);
    runtime_lock();
    already = entered ? HELD_NEITHER : HELD_LOADING;
}

static void release_locks(void)
{
    const bool took_both = already == HELD_NEITHER;
    if (already != HELD_RUNTIME)
        lock_release(&runtime_mutex);
    lock_leave(&loading_mutex, took_both);
}

static void forget_other_threads(void)
{
    if (already != HELD_RUNTIME && !__libc_single_threaded) {
        readers_after_fork();
        initialize_after_fork();
        accessors_after_fork();
        monitors_after_fork();
    }
    release_locks();
}

/* Early, so that the program's own handlers run with the locks free. */
__attribute__((constructor(101))) static void survive_fork(void)
{
    pthread_atfork(take_locks, release_locks, forget_other_threads);
}
