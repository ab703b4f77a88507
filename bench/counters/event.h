/* One perf event, for bench/counters/counters.c and its checks. */
#ifndef SENDLAB_BENCH_COUNTERS_EVENT_H
#define SENDLAB_BENCH_COUNTERS_EVENT_H

#include "bench/counters/counters.h"

#include <perfmon/pfmlib_perf_event.h>

/* Leaves the counter without a value. Its reason is the two texts, joined. */
void counter_give_up(struct counter *counter, enum counter_state state, const char *reason,
                     const char *detail);

/* False if the counter has been given up. */
bool event_encode(struct counter *counter, struct counter_target target,
                  struct perf_event_attr *event);
/* Returns a descriptor, or -1. With a `leader` of -1 the event leads a group, and is stopped. */
int event_open(struct perf_event_attr *event, struct counter_target target, int leader);
/* Gives the counter up, for the errno with which it failed to open. */
void event_explain_refusal(struct counter *counter, struct counter_target target, int error);
/* Reads and closes. False if the event was not on the PMU throughout. */
bool event_close(int descriptor, uint64_t *value);

#endif
