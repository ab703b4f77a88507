/* From the rounds of each set to its sample. */
#pragma once

#include "cli/analysis/statistics.h"
#include "cli/model/results.h"

struct pair {
    const struct results *results;
    const char *workload;
    struct subject_id subject, baseline;
};

enum rounds { ALL_ROUNDS, QUIET_ROUNDS, BUSY_ROUNDS };

/* Whether the run tells this workload's quiet rounds from its busy ones. The gate does not, since
 * like subjects slow alike, and neither do whole programs or runs whose manifest has no limit. */
bool knows_quiet_rounds(const struct results *results, const char *workload);

/* The subject's time in each set, or its time over the baseline's, for the caller to free. NULL if
 * there are too few rounds of that kind, which is never so of all rounds. */
GArray *samples_in(struct pair pair, bool is_ratio, enum rounds kind);

/* Whether a lack of quiet rounds makes the figure partly a busy core's. */
bool lacks_quiet_rounds(struct pair pair, bool is_ratio);
