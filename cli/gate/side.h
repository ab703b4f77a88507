/* Measuring the two sides of a gate: the base's tree and the new one. */
#ifndef SENDLAB_CLI_GATE_SIDE_H
#define SENDLAB_CLI_GATE_SIDE_H

#include "cli/build/revision.h"
#include "cli/gate/verdict.h"
#include "cli/measure/sampler.h"

/* What a row is measured on. */
struct gated_row {
    struct workload_entry *workload;
    const struct subject *subject;
};

struct side {
    const char *role; /* "base" or "new" */
    struct revision revision;
    GArray *rows[METHODS]; /* struct gated_row */
    struct results *results;
};

/* Finds the rows that `settings` select in the side's tree, and builds their workers. */
void side_choose(struct side *side, const struct settings *settings, uint64_t seed);
/* Exits with the nearest names if `settings` name a back end that neither tree has. */
void require_backends(const struct settings *settings, const char *root, const char *other_root);
/* A row with no value yet. Notes the workload's hash, unless that is "". */
struct row side_new_row(struct side *side, const struct gated_row *gated, const char *hash);

/* Adds instructions, misses and bytes. Without valgrind it turns to the PMU, if allowed. */
void side_count(struct side *side, uint64_t seed, bool allow_pmu);

/* Adds `time` rows to both sides, and returns the paired ratios. */
struct results *sides_time(struct side *base, struct side *new, const struct schedule *schedule,
                           uint32_t sets, double least_percent);

/* The folder for this architecture and compiler, relative to the tree. */
const char *baseline_name(const char *root);
void baseline_write(struct side *side, const struct settings *settings, const char *folder);

#endif
