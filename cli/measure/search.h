/* Searching back ends and their parameters for the fastest (docs/tuning.md). */
#ifndef SENDLAB_CLI_MEASURE_SEARCH_H
#define SENDLAB_CLI_MEASURE_SEARCH_H

#include "cli/measure/plan.h"
#include "cli/measure/race.h"

struct search {
    const struct run_plan *plan; /* Its workloads are the whole traces, which are only counted. */
    struct course course;        /* Has the parts that are timed. */
    double most_bytes;
    GPtrArray *candidates; /* All that have been counted. */
};

/* Returns the candidates that the race could not tell apart, the leader first. Exits if none is
 * within `most_bytes`. */
GPtrArray *search_run(struct search *search, const GArray *choices);
/* The timed candidates within `most_bytes` that no other beats in both time and memory. */
GPtrArray *search_front(const struct search *search, const GPtrArray *candidates);

#endif
