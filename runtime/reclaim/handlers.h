/* Inside reclaim/: whether the caller may be in a signal handler. False is to be trusted, unless a
 * handler has itself unblocked every signal. */
#ifndef RUNTIME_RECLAIM_HANDLERS_H
#define RUNTIME_RECLAIM_HANDLERS_H

#include <stdbool.h>

/* On any thread. It makes a system call for each signal. */
bool handler_may_be_running(void);
/* For the main thread. It seldom makes a system call, and blocked signals do not mislead it. */
bool handler_may_be_on_main_stack(void);

#endif
