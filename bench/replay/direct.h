/* The bound: the least that a trace can cost, with every method known when its site is compiled. */
#ifndef SENDLAB_BENCH_REPLAY_DIRECT_H
#define SENDLAB_BENCH_REPLAY_DIRECT_H

#include "bench/replay/pool.h"

/* Gives the steps new sites that call their known methods directly: one for each site and method
 * that occur together. A step with no site is left alone. Returns NULL, or why it cannot be done.
 */
const char *replay_call_directly(struct replay_step *steps, size_t count);

#endif
