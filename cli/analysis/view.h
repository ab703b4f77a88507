/* A run as a reader sees it: workloads in groups, each with the subjects that ran it. */
#pragma once

#include "cli/analysis/pairing.h"

/* A view's subjects have what a manifest keeps of them, and a peer's probe is "peer". */

/* Or the bound. */
static inline bool is_floor(const struct subject *subject)
{
    return subject->id.path->plain == DIRECT_PATH;
}

static inline bool is_peer(const struct subject *subject)
{
    return subject->backend->role == ROLE_PEER;
}

/* For a point, the name of the back end that it varies; otherwise its own. */
static inline const char *base_name(const struct subject *subject)
{
    return subject->backend->base ? subject->backend->base->name : subject->id.backend;
}

struct view_workload {
    struct workload_facts facts;
    const struct results *results;
    const char *machine;       /* In a merged run, or "". */
    const struct group *group; /* Its own; another may count it too. */
    bool is_program;
    /* The metrics that stand for time and memory here, and what the first is relative to. */
    const struct metric *ratio, *time, *memory;
    const char *baseline;
    GPtrArray *subjects;
    GPtrArray *metrics;
    GPtrArray *itself; /* For what takes a list of workloads. */
    GPtrArray *parts;  /* The workloads that it is the mean of, or itself alone. */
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
    GPtrArray *subjects;
};

/* It lives as long as the process, and so must the results. */
struct view *view_new(const struct results *results);

/* Keeps only `subjects`, unless there are none, and applies `labels`, which are SUBJECT=TEXT. A
 * subject is NAME or NAME:PATH, and a back end's name covers its points. Exits if one is not there.
 */
void view_select(struct view *view, const GPtrArray *subjects, const GPtrArray *labels);

const struct row *view_row(const struct view_workload *workload, const struct subject *subject,
                           const struct metric *metric);

/* NaN where there is no such row. */
struct estimate view_estimate(const struct view_workload *workload, const struct subject *subject,
                              const struct metric *metric);

/* NULL if there is a value, or else why there is none. */
const char *view_absence(const struct view_workload *workload, const struct subject *subject,
                         const struct metric *metric);

/* The geometric mean over `workloads`, or NaN. */
double view_mean(const GPtrArray *workloads, const struct subject *subject,
                 const struct metric *metric);
/* What ranks `subjects`: their ratio, or their time where they have different baselines, as each
 * linkage has, and each build of a program. */
const struct metric *view_common_measure(const struct view_workload *workload,
                                         const GPtrArray *subjects);

struct standing {
    double value;
    const struct subject *subject;
};

/* The standing of each of `subjects` by the geometric mean of `metric` over `workloads`, least
 * first. Those that lack a value on any workload come last, with NaN. */
GArray *view_rank(const GPtrArray *workloads, const GPtrArray *subjects,
                  const struct metric *metric);

#define DISPATCH_DATA_TITLE "dispatch data"
/* What `memory` stands for. Back ends alone are compared by `bytes`, which is finer. A run of
 * version 0.1.0 has nothing else, even for a peer. */
const char *view_memory_title(const struct view_workload *workload);
