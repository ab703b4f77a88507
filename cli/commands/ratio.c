/* `sendlab ratio`: the paired ratio of two subjects' times, from a stored run. */
#include "cli/analysis/rows.h"
#include "cli/base/columns.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/model/folder.h"

#include <math.h>
#include <stdio.h>

static const char *verdict(const struct row *row)
{
    if (isnan(row->figure.low))
        return row->note;
    if (row->figure.high < 1)
        return "faster";
    return row->figure.low > 1 ? "slower" : "within noise";
}

static bool is_of(const struct row *row, struct baseline subject)
{
    return row->subject.backend == subject.backend &&
           (!subject.path || row->subject.path == subject.path);
}

static int ratio(int argc, char **argv)
{
    read_flags(argc, argv, FLAGS({0}), NULL);
    if (argc - optind != 3)
        fail_usage("give a run's folder, a subject and its baseline");
    struct results *results = results_read(argv[optind]);
    const struct baseline subject = baseline_parse(results, argv[optind + 1]);
    const struct baseline baseline = baseline_parse(results, argv[optind + 2]);
    g_autoptr(GPtrArray) workloads = g_ptr_array_new();
    FOR_EACH (const struct row, row, results->rows)
        if (!is_mean(row->workload))
            add_once(workloads, row->workload);
    for (guint index = 0; index < workloads->len; index++)
        add_ratio_rows(results, workloads->pdata[index], baseline);
    add_mean_rows(results);

    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table, "workload\tpath\tratio\t95%% interval");
    FOR_EACH (const struct row, row, results->rows)
        if (row->metric->versus == baseline.text && is_of(row, subject))
            columns_add(table, "%s\t%s\t%s\t%s\t%s", row->workload, row->subject.path->name,
                        isnan(row->figure.value) ? "-" : format_text("%.3f", row->figure.value),
                        isnan(row->figure.low)
                            ? "-"
                            : format_text("%.3f-%.3f", row->figure.low, row->figure.high),
                        verdict(row));
    if (table->len == 1)
        fail(STATUS_BAD_INPUT,
             "%s has no pair of %s and %s; give each as NAME:PATH, as in its summary.csv",
             argv[optind], argv[optind + 1], argv[optind + 2]);
    printf("The time of %s, divided by that of %s\n", argv[optind + 1], argv[optind + 2]);
    columns_print(table, "llrrl");
    results_free(results);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "ratio", .summary = "Print the paired ratio of two subjects in a run",
                .run = ratio,
                .usage =
                    "DIR SUBJECT BASELINE\n\n"
                    "Each is a back end or a peer, as NAME or NAME:PATH. A baseline with several\n"
                    "paths, and none given, is taken on the subject's.\n");
