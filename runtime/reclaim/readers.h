/* Inside reclaim/: blocks that wait for counted readers to leave. All of this needs the lock. */
#ifndef RUNTIME_RECLAIM_READERS_H
#define RUNTIME_RECLAIM_READERS_H

#include "runtime/reclaim/reclaim.h"

/* Where a block starts its wait. */
extern struct garbage awaiting_readers __attribute__((visibility("hidden")));

/* Moves to `unread` the blocks whose wait is over, oldest first. Returns whether any are left. */
bool readers_sort_out(struct garbage *unread);

size_t readers_waiting_bytes(void);

void readers_after_fork(void);

#endif
