/* A stand-in for the program's own work between its sends, which evicts what dispatch relies on. */
#ifndef SENDLAB_BENCH_REPLAY_PRESSURE_H
#define SENDLAB_BENCH_REPLAY_PRESSURE_H

#include "bench/replay/pool.h"

enum { PRESSURE_PERIOD = 16 };

/* A step to take after every PRESSURE_PERIOD sends. It makes `level` unpredictable calls across a
 * megabyte of code, and as many loads across a megabyte of data. Its result is 0. */
struct replay_step pressure_step(uint32_t level);

#endif
