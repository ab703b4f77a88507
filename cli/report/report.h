/* Turns a results folder's manifest.json and summary.csv into plots, tables and report.html. */
#pragma once

#include "cli/model/results.h"
#include "cli/report/figure.h"

struct report_options {
    /* Only report.html and one SVG a plot: what `run`, `merge` and `sweep` leave behind. Otherwise
     * also each plot as PNG, PDF, CSV and a script, and the tables as Markdown and LaTeX. */
    bool is_brief;
    const char *only; /* The name of the one plot to write, and nothing else; or NULL. */
    /* A folder for a paper's plots and tables alone, or NULL. The rest goes with it. */
    const char *out;
    GPtrArray *subjects, *labels; /* As view_select takes them. */
    struct figure_form form;
};

/* Reads the folder itself, so call it once both files are whole. The rows decide what is drawn: a
 * sweep gets its curves, and a merged run keeps its machines side by side. A failure, such as a
 * missing gnuplot, leaves the measurements untouched. */
bool report_write(const char *folder, struct report_options options, GError **error);

/* Writes a run for a dashboard, to standard output if `out` is NULL, or exits with the cause. */
void report_export(const char *folder, const char *format, const char *out);

/* The advice, the main tables and the cautions, on standard output. */
void print_ranking(const struct results *results);
/* The project's targets as Markdown, from struct results of which the main run is first. */
void print_targets(const GPtrArray *runs);
