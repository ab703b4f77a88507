/* What the choice between two subjects is worth to the VM whose run a trace holds. */
#pragma once

#include "cli/model/results.h"

struct logged_run {
    const struct results *results;
    const char *trace, *cold;  /* The workloads that count its lookups, and that time them all. */
    double seconds;            /* Of the VM's CPU time. */
    const json_t *vm, *tuning; /* Its members of the manifest. */
};

/* Whether `workload`, interned, is the trace from cold of a run that was given --vm-seconds. */
bool logged_run_find(struct logged_run *run, const struct results *results, const char *workload);

double logged_lookups(const struct logged_run *run, struct subject_id subject);
/* The nanoseconds a send that `chosen` saves over `other`, paired set by set, or none. */
struct estimate saving_per_send(const struct logged_run *run, struct subject_id chosen,
                                struct subject_id other);
/* That saving over all the lookups, in per cent of the VM's time. */
struct estimate saving_percent(const struct logged_run *run, struct subject_id chosen,
                               struct subject_id other);
