/* The largest of the measured differences between two subjects. */
#pragma once

#include "cli/model/results.h"

/* Events are ranked against each other as this many instructions. Each is more than its own
 * instructions, so that an event goes before the instructions that it brings. They only rank: no
 * figure is worked out from them. */
enum {
    CACHE_MISS_WEIGHT = 5,
    PROBE_STEP_WEIGHT = 15,
    BRANCH_MISS_WEIGHT = 40,
    SITE_HIT_WEIGHT = 60,
    MISS_WEIGHT = 60
};

struct difference {
    const char *what; /* NULL if nothing that both have differs by a tenth of an instruction. */
    double per_send[2];
    const char *source;
};

/* A metric's row for each send, or NAN. */
double per_send(const struct results *results, const char *workload, struct subject_id subject,
                const char *metric);

struct difference largest_difference(const struct results *results, const char *workload,
                                     const struct subject_id subjects[2]);
