/* What the binding shares with the rest of the runtime. */
#ifndef RUNTIME_BASE_SHARED_H
#define RUNTIME_BASE_SHARED_H

#include <sendlab/inspect.h>

#pragma GCC visibility push(hidden)

/* With the lock held. */
extern struct sendlab_counts runtime_counts;

/* How far the back end's probes read. Set before any class exists. */
extern enum sendlab_reach backend_reach;

#pragma GCC visibility pop

#endif
