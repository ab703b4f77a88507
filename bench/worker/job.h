/* A job is one workload at one point, and the running and checking of its passes. */
#pragma once

#include "bench/counters/counters.h"
#include "bench/worker/figures.h"
#include "bench/worker/shim.h"
#include "bench/workloads/module.h"
#include <glib.h>

/* A cache that discards its entries as it grows takes three passes to fill. */
enum { JOB_SETTLING_PASSES = 3 };

/* What the worker was linked for. File names are absolute, or start from the worker's folder. */
struct identity {
    const char *name;
    const char *library;         /* Empty for the floor, and when linked statically. */
    const char *module_file;     /* When shared. */
    const struct module *module; /* When static. */
    bool is_peer;                /* Its library was built elsewhere, even if it is one of ours. */
    const char *compiler;
    const char *flags;
};

extern const struct identity identity;

struct job {
    const char *name; /* A workload's name or a trace's path. */
    const struct module *module;
    const struct workload *workload;
    struct trial trial;
    bool created, started;
    int settling_passes;
    const char *wrong; /* Set by the first pass with a wrong checksum. */
    double pass_nanoseconds;
};

/* A job for each point of each workload, by name. */
GPtrArray *job_list(const struct module *module);
struct job *job_for_trace(const struct module *module, const char *file);
/* The job's identity: equal hashes mean equal work. */
char *job_hash(const struct job *job);

/* Builds the workload. False if trial.error or trial.empty says why not. */
bool job_create(struct job *job, uint64_t seed, uint64_t layout);
/* Ends each pass. */
void job_check(struct job *job, uint64_t checksum);
/* These do what must come before the first pass, and before any pass, outside any timing. */
void job_start(struct job *job);
void job_prepare(struct job *job);
/* Prepares, runs and checks one pass, untimed. */
void job_pass(struct job *job);
/* Brings the runtime's caches to their steady state, and gives a first pass_nanoseconds. */
void job_settle(struct job *job);
/* Settles the job, and leaves it ready for a pass that finds everything warm. */
void job_warm(struct job *job);
/* Warms the job and times it: a shim_function. */
void job_benchmark(struct shim_state *state, void *job);
/* Times the whole of a trace that has not been started. Nothing can follow it. */
void job_benchmark_cold(struct shim_state *state, void *job);

/* Runs the whole of a workload from cold, and returns the number of its sends. */
uint64_t job_run_whole(struct job *job);
/* Why that would give no exact figures, or NULL. */
const char *why_uncounted(const struct job *job);

/* These return the `metrics` of protocol.h. */
json_t *job_census(struct job *job);
json_t *job_patching(struct job *job);
/* `names` ends with NULL, or is NULL for the usual counters. An unknown one sets trial.error. */
json_t *job_count(struct job *job, const char *const *names, int cpu);
/* `kept` is where callgrind's profile is to stay, or NULL. */
json_t *job_simulate(const struct job *job, bool with_caches, const char *kept);

/* For the census of a trace on a counted build; otherwise these add nothing. */
void tally_begin(struct job *job);
void tally_add_metrics(json_t *metrics);
json_t *tally_by_step(void);
