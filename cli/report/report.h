/* Turns a results folder's manifest.json and summary.csv into plots, tables and report.html. */
#pragma once

#include "cli/model/results.h"
#include "cli/report/figure.h"

enum report_extent {
    /* report.html and one SVG a plot: what `run`, `merge` and `sweep` leave behind. */
    REPORT_BRIEF,
    /* Also each plot as PNG, PDF, CSV and a script, and the tables as Markdown and LaTeX. */
    REPORT_FULL,
    /* Those plots and tables alone. */
    REPORT_FOR_PAPER,
};

/* Reads the folder itself, so call it once both files are whole. The rows decide what is drawn: a
 * sweep gets its curves, and a merged run keeps its machines side by side. A failure, such as a
 * missing gnuplot, leaves the measurements untouched. */
bool report_write(const char *folder, enum report_extent extent, GError **error);

struct selection_for_paper {
    GPtrArray *subjects, *labels; /* As view_select takes them. */
    struct figure_form form;
};

bool report_write_for_paper(const char *folder, const struct selection_for_paper *selection,
                            const char *out, GError **error);

/* Writes a run for a dashboard, to standard output if `out` is NULL, or exits with the cause. */
void report_export(const char *folder, const char *format, const char *out);

/* The run as tables on standard output. */
void print_ranking(const struct results *results);
/* What the choice is worth to the VM, if its time was given. */
void print_worth(const struct results *results);
/* The project's targets as Markdown, from struct results of which the main run is first. */
void print_targets(const GPtrArray *runs);
