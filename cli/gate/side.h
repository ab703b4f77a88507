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
    GHashTable *backends;  /* For each word, backends_of_word. */
    GArray *rows[METHODS]; /* struct gated_row */
    struct results *results;
};

/* From `file` or, if that is NULL, from the project's own, or else from sendlab's. */
struct settings project_settings(struct project project, const char *file);
/* A word of --backends, as the settings would have it. */
const char *word_from_the_top(struct project project, const char *word);

/* Finds the rows that `settings` select in the side's tree, and builds their workers. */
void side_choose(struct side *side, const struct settings *settings, uint64_t seed);
/* The words by which `settings` name subjects: BACKEND or BACKEND/PATH. */
GPtrArray *every_word(const struct settings *settings);
/* What one of them names in a revision, which may be nothing. */
GPtrArray *backends_of_word(const struct revision *revision, const char *word);
/* Exits if a word names what neither has, or what is no part of the project. */
void require_backends(const struct settings *settings, const struct revision *base,
                      const struct revision *new);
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
