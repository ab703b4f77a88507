/* The measurements are saved before anything is drawn, so a failure to draw loses nothing. */
#include "cli/commands/run_options.h"

#include "cli/model/folder.h"
#include "cli/report/report.h"

#include <stdio.h>

void conclude_run(struct results *results, const struct destination *destination)
{
    results_stamp(results);
    const char *folder = destination_publish(destination, results);
    print_ranking(results);
    fflush(stdout);
    fputs("The measurements are saved; drawing the report...\n", stderr);
    g_autoptr(GError) error = NULL;
    const bool is_reported =
        results->rows->len &&
        report_write(folder, (struct report_options){.is_brief = true}, &error);
    if (error)
        notice("the measurements are kept, but the report is incomplete: %s", error->message);
    g_autofree char *first =
        g_build_filename(folder, is_reported ? "report.html" : "summary.csv", NULL);
    printf("Results are in %s; start with %s\n", folder, first);
    results_free(results);
}
