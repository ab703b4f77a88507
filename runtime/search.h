/* The step of a slow lookup that reads the method lists. It runs none of the program's code, and
 * never waits: it fills the back end if the lock is free, and otherwise does without both. So a
 * signal handler may send, and so may a thread whose rival was descheduled with the lock held. */
#ifndef RUNTIME_SEARCH_H
#define RUNTIME_SEARCH_H

#include <sendlab/layout.h>

/* The IMP or NULL. `cell` is the call site's, or NULL. The first counts a miss, the second follows
 * one resolver of two, and the last records a failure. */
IMP search_first(Class cls, SEL selector, void *cell);
IMP search_again(Class cls, SEL selector, void *cell);
IMP search_last(Class cls, SEL selector, void *cell);

#endif
