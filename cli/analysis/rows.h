/* From process sets to the rows of summary.csv. */
#pragma once

#include "cli/analysis/pairing.h"

/* What a ratio is taken against. The strings are interned. */
struct baseline {
    const char *text; /* NAME or NAME:PATH */
    const char *backend;
    const struct path *path; /* NULL if none was given. */
};

/* Reads NAME or NAME:PATH, or exits if the manifest has no back end of that name. */
struct baseline baseline_parse(const struct results *results, const char *text);
/* Fills in pair->baseline from among `subjects`, or returns false. Without a path, a baseline
 * that has several is taken on the subject's. */
bool baseline_find(struct pair *pair, const GArray *subjects, struct baseline baseline);

#define BUSY_NOTE "on a busy core"
const char *note_with(const char *note, const char *remark);

/* Adds each subject's time, its ratio to each of `baselines`, and its counts. */
void add_measured_rows(struct results *results, const char *workload, const GArray *baselines);
/* Adds the ratio to one more baseline, to each subject that lacks it. */
void add_ratio_rows(struct results *results, const char *workload, struct baseline baseline);

/* Adds the geometric means of each suite of which the run has two or more. */
void add_mean_rows(struct results *results);

/* The run's trace of that program, or NULL. */
const char *trace_of_program(const struct results *results, const char *program);
/* Adds predicted_vs_NAME beside each cpu_time_vs_NAME of a program whose trace was replayed too. */
void add_predicted_rows(struct results *results);
