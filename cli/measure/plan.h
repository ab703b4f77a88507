/* What `run` or `sweep` is to measure, and carrying that out. */
#pragma once

#include "cli/measure/sampler.h"

enum link_kind { LINK_SHARED, LINK_STATIC, LINK_BOTH };
/* In that order, ending with NULL. */
extern const char *const linkage_names[];

struct run_plan {
    const char *out;
    struct destination *destination;
    enum link_kind link;
    GPtrArray *backend_names, *workload_names, *versus; /* As typed. */
    GPtrArray *paths;                                   /* Of struct path; empty for all. */
    GArray *pressures;                                  /* Of uint32_t. */
    const char *const *command;                         /* The user's own program, or NULL. */
    struct schedule schedule;
    uint32_t sets;                /* Or 0, to go on until `precision` or `time_limit` is reached. */
    double precision, time_limit; /* Percent, and seconds. */
    uint32_t shard, shard_count;  /* From 1; both 0 for a whole run. */
    double vm_seconds;            /* The CPU time of the run that the one trace holds, or 0. */
    bool quick, explain, simulate, stand_in, exact, resume, cold, unchecked;
    bool has_no_means; /* Its workloads overlap. */

    GPtrArray *workloads; /* Of struct workload_entry: this shard's. */
    const char *digest;   /* Of the workloads of all shards. */
    GPtrArray *subjects;  /* Of struct subject. */
    /* One subject for each word that named a back end. Where it cannot run, its rows say why. */
    GPtrArray *asked;
    const char *logged_trace;        /* The workload that `vm_seconds` is of. */
    const struct subject *reference; /* What the best is set against in the VM's terms. */
};

/* Claims `out`, before a mistake in it can cost any time, and chooses the CPU and the workloads. */
void plan_begin(struct run_plan *plan);
/* Fills in `subjects`, and builds their workers. A user's files are checked. */
void plan_choose_subjects(struct run_plan *plan, const GArray *choices);

/* Results with no rows, whose manifest has all but the workloads. */
struct results *manifest_of(const struct run_plan *plan);

/* Notes in the manifest what exactly is being measured. With --resume, takes over the sets that
 * were measured for the same folder, or exits if they were of something else. */
void plan_recall(const struct run_plan *plan, struct results *results);

struct results *plan_measure(const struct run_plan *plan);

/* The context of a sampler that goes on to a precision, and its two functions. */
struct aim {
    const GArray *baselines;
    double precision;
};
uint32_t aim_sets_wanted(const struct sampler *sampler, const struct batch *batch,
                         const struct member *member);
void aim_review(const struct sampler *sampler, const GPtrArray *batches);

bool takes_programs(const struct subject *subject);
/* Those that do, in the order in which they may be a reference: gcc, chosen or not, and then as
 * the user named them. The caller frees the array. */
GPtrArray *program_subjects(const struct run_plan *plan);
/* Whether it can run only a program that is built for its path. */
bool needs_rebuild(const struct subject *subject);
/* Why such a subject cannot run this one. Or NULL, once it has built what is missing and put into
 * `pair` the baseline of that path and the subject, each with its Foundation. */
const char *rebuild_obstacle(const struct run_plan *plan, const struct program *program,
                             const struct subject *subject, const struct subject *pair[2]);
/* The batch has those of `subjects` that can run its program. Exits with the causes if it is empty,
 * or if the user's own program would go without the comparison that it was given for. */
void require_comparison(const struct batch *batch, const GPtrArray *subjects);
