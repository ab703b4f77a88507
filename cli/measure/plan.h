/* What a run is to measure, and the steps that `run`, `sweep` and `merge` share. */
#ifndef SENDLAB_CLI_RUN_PLAN_H
#define SENDLAB_CLI_RUN_PLAN_H

#include "cli/base/format.h"
#include "cli/measure/measure.h"

#include <getopt.h>

enum { MOST_SHARDS = 10000 };

#define RATIO_PREFIX "time_vs_"

/* What a ratio is taken against. The strings are interned. */
struct baseline {
    const char *backend;
    const char *path; /* NULL if none was given. */
    const char *metric;
};

struct plan {
    const char *out;
    const char *link; /* "shared", "static" or "both" */
    GPtrArray *backend_names, *workload_names, *paths, *counters, *versus; /* As typed. */
    struct schedule schedule;
    uint32_t sets;
    uint32_t shard, shard_count; /* From 1; both 0 for a whole run. */
    bool quick, explain, simulate;

    const char *const *command; /* The user's own program, or NULL. */

    GPtrArray *workloads; /* struct workload_entry: this shard's, which workers run. */
    GPtrArray *programs;  /* The same, for this shard's whole programs. */
    GPtrArray *subjects;  /* struct subject */
    GArray *baselines;    /* struct baseline, from `versus` */
    const char *digest;   /* Of the workloads of all shards. */
};

/* Reads the common options, and gives each of `extra` (whose `val` is a character) to `take`.
 * Checks the destination, so that a mistake costs no time. */
struct plan plan_read_options(int argc, char **argv, const struct option *extra,
                              void (*take)(int code, void *context), void *context);

#define PLAN_USAGE                                                                                 \
    "  --paths P,Q      of lookup, send and inline\n"                                              \
    "  --link HOW       shared (the default), static or both\n"                                    \
    "  --versus A,B:P   also give ratios to these back ends, on the same path or on P\n"           \
    "  --counters E,F   events to count, by sendlab's names or libpfm4's\n"                        \
    "  --simulate       also count instructions with callgrind\n"                                  \
    "  --explain        also count hits, kinds of miss and probe lengths on traces\n"              \
    "  --quick          fewer sets and rounds, for a first look\n"                                 \
    "  --sets N         process sets, which are the samples (10; 6 if quick)\n"                    \
    "  --rounds N       slices that each worker runs in a set (16; 8 if quick)\n"                  \
    "  --slice MS       the length of a slice, or one pass if that is longer (0.5)\n"              \
    "  --seed N         decides what is sent, in what order and from where (1)\n"                  \
    "  --cpu N          the CPU to measure on, by its OS index\n"                                  \
    "  --shard I/N      measure only the I-th of N shares of the workloads\n"                      \
    "  --out DIR        a new folder, or an earlier run's to replace\n"

/* Fill in `workloads` and `programs`, and `subjects`; the second builds the workers. */
void plan_choose_workloads(struct plan *plan, const char *otherwise);
void plan_choose_subjects(struct plan *plan, const GPtrArray *backends);
/* The subject's entry in the `path` column. */
const char *plan_path(const struct plan *plan, const struct subject *subject);

/* Measures everything, and returns the rows, the samples and the manifest. */
struct results *plan_measure(const struct plan *plan);
void manifest_fill(struct results *results, const struct plan *plan);
/* Sets the fields that say who made the folder and when. */
void manifest_stamp(struct results *results);

/* Adds a row from its samples, and the samples too. */
void summarise(struct results *results, struct row row, const GArray *samples);
/* From each row to a GArray of its samples' values, indexed by set, with NAN in the gaps. */
GHashTable *samples_by_row(const struct results *results);
void drop_gaps(GArray *values);
/* Reads NAME or NAME:PATH, or exits if NAME is not among `backends`, which ends with NULL. */
struct baseline baseline_parse(const char *text, const char *const *backends);
/* Adds the baseline's metric, with its samples, to each subject that lacks it. */
void add_versus_rows(struct results *results, struct baseline baseline);
/* Adds what follows from a whole run's rows: predictions, and the means of traces and of programs
 * where there are two or more. */
void add_derived_rows(struct results *results);
void print_ranking(const struct results *results);

/* Exits unless the folder is absent, empty or a run's with nothing else in it, and can be made. */
void check_destination(const char *folder);
/* Writes the files and the report, and then puts the folder in place. */
void publish_results(const struct results *results, const char *folder);

#endif
