/* Which sites, selectors and classes of a trace two back ends treat most differently. */
#ifndef SENDLAB_CLI_MEASURE_ATTRIBUTION_H
#define SENDLAB_CLI_MEASURE_ATTRIBUTION_H

#include "cli/model/results.h"

/* As docs/tuning.md has it for the manifest, or NULL if they cannot both be counted there. Their
 * counted workers must be built. */
json_t *attribute_difference(const struct subject *const subjects[2],
                             struct workload_entry *workload, uint64_t seed);

#endif
