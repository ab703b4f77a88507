/* `sendlab report`: plots, tables and a page from a stored run. */
#include "cli/report/report.h"
#include "cli/base/command.h"

#include <stdio.h>

static int run_report(int argc, char **argv)
{
    bool brief = false;
    read_flags(argc, argv, FLAGS({"brief", .given = &brief}), NULL);
    if (argc - optind != 1)
        fail_usage("give one results folder");

    g_autoptr(GError) error = NULL;
    if (!report_write(argv[optind], brief ? REPORT_BRIEF : REPORT_FULL, &error))
        fail(STATUS_BAD_INPUT, "%s", error->message);
    g_autofree char *page = g_build_filename(argv[optind], "report.html", NULL);
    puts(page);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "report", .summary = "Write a run's plots, tables and report.html",
                .usage =
                    "[--brief] DIR\n\n"
                    "Writes into DIR: report.html, plots/ as SVG, PNG and PDF, and tables/ as\n"
                    "Markdown and LaTeX.\n\n"
                    "  --brief   only report.html and the SVG plots, as a run leaves them\n",
                .run = run_report);
