/* A run as a reader sees it: workloads in groups, each with the subjects that ran it. */
#ifndef SENDLAB_CLI_REPORT_VIEW_H
#define SENDLAB_CLI_REPORT_VIEW_H

#include "cli/analysis/pairing.h"

/* A back end on one path. Strings here are interned, so equal ones have equal addresses. */
struct contender {
    struct subject_id id;
    const char *probe; /* "C", "assembly", "peer", or "" for the floor. */
    bool is_floor;     /* Or the bound. */
    bool is_peer;
    /* For a point of a sweep: the back end that it varies, and how. Otherwise "" and NULL. */
    const char *base;
    json_t *parameters;
    const char *label; /* What the user wants it called, or NULL. */
};

struct view_workload {
    struct workload_facts facts;
    const char *machine; /* In a merged run, or "". */
    bool is_program;
    /* The metrics that stand for time and memory here, and what the first is relative to. */
    const struct metric *ratio, *time, *memory;
    const char *baseline;
    GPtrArray *contenders;
    GPtrArray *metrics;
    GPtrArray *parts; /* The workloads that it is the mean of, or itself alone. */
};

/* One kind of workload on one machine: the traces, the programs, or the points of a curve. */
struct group {
    const char *title;
    GPtrArray *members; /* Of struct view_workload. */
    /* The run's own mean of the members, or their only one, or NULL. */
    const struct view_workload *mean;
};

struct view {
    const struct results *results;
    GPtrArray *workloads; /* Of struct view_workload, the means first. */
    GPtrArray *groups;
    GHashTable *contenders;
};

/* It lives as long as the process, and so must the results. */
struct view *view_new(const struct results *results);

/* Keeps only `subjects`, unless there are none, and applies `labels`, which are SUBJECT=TEXT. A
 * subject is NAME or NAME:PATH, and a back end's name covers its points. Exits if one is not there.
 */
void view_select(struct view *view, const GPtrArray *subjects, const GPtrArray *labels);

const struct row *view_row(const struct view *view, const struct view_workload *workload,
                           const struct contender *contender, const struct metric *metric);

/* NaN where there is no such row. */
struct estimate view_estimate(const struct view *view, const struct view_workload *workload,
                              const struct contender *contender, const struct metric *metric);

/* NULL if there is a value, or else why there is none. */
const char *view_absence(const struct view *view, const struct view_workload *workload,
                         const struct contender *contender, const struct metric *metric);

/* The time of `first` over that of `second`, paired by process set, as a geometric mean over
 * `workloads`. NaN without samples. */
struct estimate view_compare(const struct view *view, const GPtrArray *workloads,
                             const struct contender *first, const struct contender *second);

/* The same from half of the sets, so that one half can choose a winner and the other measure it. */
struct estimate view_compare_in(const struct view *view, const GPtrArray *workloads,
                                const struct contender *first, const struct contender *second,
                                enum half half);

#endif
