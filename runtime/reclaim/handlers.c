/* Linux has no call that says whether a handler is running, but a handler leaves two signs: its
 * signal is blocked, and the kernel has put a frame on the stack. */
#include "runtime/reclaim/handlers.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>

/* A word that every such frame has: the segment registers, or the header of the vector state. */
#ifdef __x86_64__
#define SIGNAL_FRAME_MARK UINT64_C(0x002b000000000033)
#else
#define SIGNAL_FRAME_MARK UINT64_C(0x0000021046508001)
#endif

/* Further than this from its start, the caller may be on another stack. */
enum { DEEPEST_SEARCH = 256 * 1024 };

extern const uint64_t *const main_stack_start __asm__("__libc_stack_end");

bool handler_may_be_running(void)
{
    const int saved_errno = errno;
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    bool may = false;
    for (int number = 1; number < NSIG && !may; number++) {
        struct sigaction action;
        may = sigismember(&blocked, number) == 1 ||
              (sigaction(number, NULL, &action) == 0 && (action.sa_flags & SA_NODEFER));
    }
    errno = saved_errno;
    return may;
}

__attribute__((no_sanitize("address", "thread"))) bool handler_may_be_on_main_stack(void)
{
    const uint64_t *word = __builtin_frame_address(0);
    if ((uintptr_t)main_stack_start - (uintptr_t)word > DEEPEST_SEARCH)
        return true;
    while (word < main_stack_start && *word != SIGNAL_FRAME_MARK)
        word++;
    /* A frame that is long gone may have left its mark in a variable that was never set. */
    return word < main_stack_start && handler_may_be_running();
}
