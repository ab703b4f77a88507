/* A long trace, cut down to what timing needs, so that a worker starts in a few milliseconds. */
#ifndef SENDLAB_BENCH_REPLAY_CONDENSE_H
#define SENDLAB_BENCH_REPLAY_CONDENSE_H

#include "bench/replay/stage.h"

/* A cache is warmed with one of each distinct send in each chunk. A change ends a chunk early. */
enum { CHUNK_EVENTS = 16384 };

/* Saves a trace that holds those sends, with every change in its place, and then the windows, with
 * their own changes again. A short trace is left alone, and so is one that cannot be saved. */
void condense(const struct stage *stage, const char *path);

#endif
