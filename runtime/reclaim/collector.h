/* Inside reclaim/: the last resort, for back ends whose probes may read any block. */
#ifndef RUNTIME_RECLAIM_COLLECTOR_H
#define RUNTIME_RECLAIM_COLLECTOR_H

#include "runtime/reclaim/reclaim.h"

/* With the lock held. `kept` is always the same list, and gets back the blocks that survive. */
bool collector_is_due(const struct garbage *kept);
bool collector_is_behind(const struct garbage *kept);
/* Takes the list's blocks, unless it has none or a collection is under way. */
bool collector_claim(struct garbage *kept);

/* After a claim, and without the lock, one of these: on this thread, or on a new one. */
void collector_run(void);
void collector_start(void);

/* Without the lock. */
void collector_await(const struct garbage *kept);

void collector_after_fork(void);

#endif
