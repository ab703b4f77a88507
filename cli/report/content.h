/* What a report holds, and the parts that each add to it. */
#pragma once

#include "cli/analysis/view.h"
#include "cli/base/table.h"
#include "cli/report/chart.h"

struct advice {
    const char *headline;
    const char *brief; /* "hash for an interpreter", or NULL if there was no choice. */
    char **reasons;    /* Ends with NULL. */
};

struct report {
    const struct view *view;
    GArray *advice;
    GPtrArray *sentences; /* They follow the advice. */
    GPtrArray *tables;
    GPtrArray *figures;
    GPtrArray *described; /* The back ends that the reader has been told of. */
};

/* An empty one. Like its view, it lives as long as the process. */
struct report *report_new(const struct view *view);
void report_say(struct report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sections of the page, which tables and figures name. */
#define SECTION_FINDING "What to use"
#define SECTION_CAUTIONS "Cautions"
#define SECTION_EXPLANATION "Side by side"
#define SECTION_TIME "Time"
#define SECTION_MEMORY "Time against memory"
#define SECTION_COUNTERS "Counters"
#define SECTION_CURVES "Curves"
#define SECTION_SWEEP "Sweep"
#define SECTION_PREDICTION "Replay against whole programs"
#define SECTION_MACHINES "Machines side by side"
#define SECTION_TABLES "Tables"
#define SECTION_SUBJECTS "What was measured"
#define SECTION_SETTING "Machine and command"

#define TOO_FEW_SAMPLES "too few samples to tell a lead from noise"
#define MAY_BE_NOISE ", which may be noise"
void add_advice(struct report *report);
/* What a subject's back end is, unless the report has said so already; then NULL. */
const char *first_description(const struct report *report, const struct subject *subject);
void add_findings(struct report *report);
/* Nothing, unless the run was given --vm-seconds. */
void add_worth(struct report *report);
void add_cautions(struct report *report);
/* Nothing, unless `sendlab explain` made the run. It names at most that many sites, and so on. */
void add_explanation(struct report *report, size_t most_of_a_kind);
void add_workload_plots(struct report *report);
void add_curve_plots(struct report *report);
void add_sweep_plots(struct report *report);
void add_prediction(struct report *report);
void add_tables(struct report *report);
void add_setting(struct report *report);

/* The commands that made the run, one a line, quoted for a shell. */
const char *reproducing_commands(const struct view *view);

GString *page_html(const struct report *report);

/* For the parts that plot. */

/* `metric` as a mark at `x`, under the back end's name. */
struct mark mark_of(const struct view_workload *workload, const struct subject *subject,
                    const struct metric *metric, double x);

#define FLOOR_RATIO_TITLE "time relative to a call with no lookup"

/* Its name, or for a mean what it is the mean of. */
const char *workload_title(const struct view_workload *workload);

/* A point of a sweep goes by its values alone, or its label would cover its neighbours. */
const char *short_name(const struct subject *subject, const char *omitted);
/* Says which parameters the values in a sweep's labels stand for, but for `omitted`, which may
 * be NULL. "" if this is no sweep. */
const char *short_name_key(const struct view_workload *workload, const char *omitted);

/* "hash send (assembly)" */
const char *subject_name(const struct subject *subject);

/* The processor and linkage of the run that measured `workload`, to go under a title. */
const char *setting_summary(const struct view_workload *workload);

/* For the parts that tabulate. */

#define SUBJECT_HEADINGS "Back end", "Path", "Probe"
void table_subject(struct table *table, const struct view *view, const struct subject *subject);
void table_metric(struct table *table, const struct view_workload *workload,
                  const struct subject *subject, const struct metric *metric);
