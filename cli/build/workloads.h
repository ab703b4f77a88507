/* Finding workloads by name. */
#ifndef SENDLAB_CLI_BUILD_WORKLOADS_H
#define SENDLAB_CLI_BUILD_WORKLOADS_H

#include "cli/model/workload.h"

/* All of these give struct workload_entry. */
GPtrArray *workloads_known(void);
/* By name, family or path, or by group: usual, all, or a suite's name. */
GPtrArray *workloads_choose(const GPtrArray *names);
GPtrArray *workloads_named(const char *name);
/* Adds a user's command line, which ends with NULL, to run in the current folder. */
void workloads_add_command(GPtrArray *chosen, const char *const *words);
/* Adds, for each trace, a workload from cold and one for each uint32_t level of pressure. */
void workloads_add_variants(GPtrArray *chosen, bool is_cold, const GArray *pressures);

#endif
