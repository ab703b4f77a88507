/* Looking at what every other thread holds in its registers and on its stack. */
#ifndef RUNTIME_RECLAIM_THREAD_SCAN_H
#define RUNTIME_RECLAIM_THREAD_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef void word_visitor(const uintptr_t *words, size_t count);

/* On one thread at a time. Calls `visit`, never twice at once, but perhaps from a signal handler.
 * False if some thread could not be looked at. */
bool thread_scan(word_visitor *visit);

#endif
