/* The one ranking behind the advice and the findings: who leads, who ties, and what each costs. */
#pragma once

#include "cli/analysis/view.h"

/* A subject is beaten if its paired interval puts it further behind the fastest than this. If it
 * only seems so, with an interval wider than this, it is in doubt. Any other ties. */
enum { TIE_PERCENT = 2 };

struct contest {
    const GPtrArray *workloads; /* Of struct view_workload, all of one kind. */
    GPtrArray *ranking;         /* The subjects with a figure on them all, fastest first. */
    GPtrArray *unbeaten;        /* The leaders, and those in doubt. */
    GPtrArray *leaders;         /* The fastest, and those that tie with it. */
    const struct subject *next; /* The fastest of the others, or NULL. */
    bool has_intervals;
};

/* Leaves out the floors. It lives as long as the process. */
struct contest contest_of(const GPtrArray *workloads, const GPtrArray *subjects);
/* Among all that have that path. */
struct contest contest_on(const GPtrArray *workloads, const struct path *path);
bool contest_doubts(const struct contest *contest, const struct subject *subject);

/* These are geometric means over the contest's workloads. */
double contest_mean(const struct contest *contest, const struct subject *subject,
                    const struct metric *metric);
double contest_ratio(const struct contest *contest, const struct subject *subject,
                     const struct subject *other);
/* The bytes at the call sites, with any that the back end writes or copies as it runs; or NaN. */
double code_size(const GPtrArray *workloads, const struct subject *subject);

/* "5.37 ns", or for programs "139 ms"; NULL if the run has only ratios. */
const char *contest_time(const struct contest *contest, const struct subject *subject);
/* "54 kB of dispatch data and 152 kB of code" */
const char *contest_size(const struct contest *contest, const struct subject *subject);
/* The first of `subjects`, unless another is known to be smaller. */
const struct subject *contest_smallest(const struct contest *contest, const GPtrArray *subjects,
                                       bool counts_code);
