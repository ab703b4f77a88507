/* Counting events with libpfm4 and perf_event_open. Needs no other library. */
#pragma once

#include "bench/counters/event.h"

/* The `*count` that are named, or with NULL the usual ones, which it counts. The caller frees them.
 */
struct counter *counters_choose(const char *const *names, size_t *count);

enum { COUNTER_GROUP_LIMIT = 32 };

/* Events that are on the PMU together. */
struct counter_group {
    struct counter *members[COUNTER_GROUP_LIMIT];
    int descriptors[COUNTER_GROUP_LIMIT];
    size_t count;
    int cpu;
};

/* Opens as many waiting counters as fit together, and at most `limit`; false when none is left. */
bool counter_group_open(struct counter_group *group, struct counter *counters, size_t count,
                        struct counter_target target, size_t limit);
/* Around each counted region of this thread. The regions add up. */
void counter_group_start(const struct counter_group *group);
void counter_group_stop(const struct counter_group *group);
/* Reads the members, and checks the PMU that counted them. Call it on the target's CPU, since
 * another's PMU may be of another kind. False if the group was not on the PMU throughout: a lone
 * member is then unavailable, and those of a larger group go on waiting, to be tried with a lower
 * limit. */
bool counter_group_close(struct counter_group *group);

/* Settles every counter on this thread, in as many calls of `work` as it takes. */
void counters_measure(struct counter *counters, size_t count, int cpu,
                      void (*work)(const struct counter_group *group, void *context),
                      void *context);
