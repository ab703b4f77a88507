/* gate.ini: the thresholds, the rows to measure and the accepted regressions (docs/gate.md). */
#ifndef SENDLAB_CLI_GATE_SETTINGS_H
#define SENDLAB_CLI_GATE_SETTINGS_H

#include "cli/model/results.h"

#define SETTINGS_FILE "gate.ini"

enum method { BY_TIME, BY_INSTRUCTIONS, BY_CENSUS, METHODS };

struct selection {
    const char *workloads; /* A name, a family or a group. */
    GPtrArray *subjects;   /* Strings: BACKEND or BACKEND/PATH, where a back end may be a group. */
};

struct acceptance {
    const char *rows; /* WORKLOAD/BACKEND/PATH/METRIC, with * and ? */
    const char *reason;
    double percent; /* NAN accepts no growth, only a row that is missing or not comparable. */
};

struct settings {
    const char *file;
    double thresholds[THRESHOLDS];
    GArray *selections[METHODS]; /* struct selection */
    GArray *acceptances;         /* struct acceptance */
};

/* NULL stands for the tree's own file. Anything unclear exits with status 2 and the cause. */
struct settings settings_read(const char *file);

/* The acceptances in a file, as an object from rows to reason; empty if it cannot be read. */
json_t *acceptances_in(const char *file);

#endif
