/* gate.ini: the thresholds, the rows to measure and the accepted regressions (docs/gate.md). */
#pragma once

#include "cli/model/results.h"

#define SETTINGS_FILE "gate.ini"

enum method { BY_TIME, BY_INSTRUCTIONS, BY_CENSUS, METHODS };

/* One word of a line WORKLOADS = WORD, WORD. Both sides are as `sendlab run` takes them. */
struct selection {
    enum method method;
    const char *workloads, *word;
    const char *place;          /* Where it was asked for, to begin a message. */
    const char *const *command; /* A program, in place of workloads; or NULL. */
    bool is_timed_too;          /* So a program that it cannot count is still judged. */
};

struct acceptance {
    const char *rows; /* WORKLOAD/BACKEND/PATH/METRIC, with * and ? */
    const char *reason;
    double percent; /* NAN accepts no growth, only a row that could not be judged. */
};

struct settings {
    double thresholds[THRESHOLDS];
    const char *build;   /* Or NULL. */
    GArray *selections;  /* struct selection */
    GArray *acceptances; /* struct acceptance */
};

/* Anything unclear exits with status 2 and the cause. NULL gives the thresholds and selections of
 * sendlab's own file, and none of its acceptances. */
struct settings settings_read(const char *file);
/* An acceptance that the base holds too has done its work, and must not excuse a second change. */
void settings_spend(const struct settings *settings, const char *rows, const char *reason);
