/* Telling which of many subjects is fastest, with few sets for those that plainly are not. */
#ifndef SENDLAB_CLI_MEASURE_RACE_H
#define SENDLAB_CLI_MEASURE_RACE_H

#include "cli/measure/sampler.h"

struct candidate {
    double time; /* Over the floor's, from its last heat; NAN before any. First, for sorting. */
    const struct subject *subject;
    double bytes, miss_ratio; /* The greatest on any workload. */
};

struct course {
    const struct subject *floor;
    const GPtrArray *workloads;
    struct schedule schedule;
};

/* These take struct candidate, and leave them fastest first. A heat gives each that many sets. */
void sort_by_time(GPtrArray *candidates);
void run_heat(const struct course *course, GPtrArray *candidates, uint32_t sets);
/* Doubles the sets again and again, and each time drops those that are slower than the leader. */
void run_race(const struct course *course, GPtrArray *candidates, uint32_t most_sets,
              int64_t deadline);

#endif
