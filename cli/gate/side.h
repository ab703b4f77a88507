/* One side of a gate: a revision, its rows, and measuring them. */
#pragma once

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
    const char *build;     /* The command that builds a runtime of the user's, or NULL. */
    struct revision built; /* The copy that it ran in, once it has. */
    GArray *selections;    /* struct selection */
    bool knows_its_rows;   /* A base whose own settings say what it gated. */
    GArray *rows[METHODS]; /* struct gated_row */
    struct results *results;
};

/* What the command line asks to have judged. A text that it does not give is NULL. */
struct gate_scope {
    const char *base, *new, *only, *build, *settings_file;
    GPtrArray *backends, *workloads;
    const char *const *command; /* A program to time. */
    struct project project;     /* Found as the new side is opened. */
};

struct settings side_open_new(struct gate_scope *scope, struct side *new);
void side_open_base(const struct gate_scope *scope, struct side *base,
                    const struct settings *settings);

/* Finds the rows that each side's selections name, and builds their workers. The base also takes
 * the new side's, wherever it has those files. Exits if one of those selects nothing on either
 * side. `base` may be NULL. */
void sides_choose(struct side *base, struct side *new, uint64_t seed);
/* A row with no value yet. Notes the workload's hash, unless that is "". */
struct row side_new_row(struct side *side, const struct gated_row *gated, const char *hash);

/* As choices_add, for NAME=PATH. It builds the side first, and exits with the log if that fails. */
bool side_add_runtime(struct side *side, GArray *choices, const char *text);
/* Links that runtime again into build/shifted/. Returns why it cannot, or "". */
const char *side_shift_runtime(const struct side *side, const struct backend *runtime,
                               uint32_t shifts);

/* Adds instructions, misses and bytes. Without valgrind it turns to the PMU, if allowed. */
void side_count(struct side *side, uint64_t seed, bool allow_pmu);

/* Adds `time` rows to both sides, and returns the paired ratios. */
struct results *sides_time(struct side *base, struct side *new, const struct schedule *schedule,
                           uint32_t sets, const struct settings *settings);

/* The folder for this architecture and compiler, relative to the tree. */
const char *baseline_name(const char *root);
/* Exits if a row has no value. */
void baseline_write(struct results *results, const char *folder);
