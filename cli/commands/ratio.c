/* `sendlab ratio`: the paired ratio of two subjects' times, from a stored run. */
#include "cli/base/columns.h"
#include "cli/base/command.h"
#include "cli/measure/plan.h"

#include <math.h>
#include <stdio.h>

static const char *verdict(const struct row *row)
{
    if (isnan(row->low))
        return row->note;
    if (row->high < 1)
        return "faster";
    return row->low > 1 ? "slower" : "within noise";
}

static bool is_of(const struct row *row, struct baseline subject)
{
    return row->backend == subject.backend && (!subject.path || row->path == subject.path);
}

static int ratio(int argc, char **argv)
{
    next_option(argc, argv, NULL);
    if (argc - optind != 3)
        fail_usage("give a run's folder, a subject and its baseline");
    struct results *results = results_read(argv[optind]);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    const json_t *backends = json_object_get(results->manifest, "backends");
    for (size_t index = 0; index < json_array_size(backends); index++)
        g_ptr_array_add(names, (void *)json_text(json_array_get(backends, index), "name"));
    const char *const *known = (const char *const *)names->pdata;
    const struct baseline subject = baseline_parse(argv[optind + 1], known);
    const struct baseline baseline = baseline_parse(argv[optind + 2], known);
    add_versus_rows(results, baseline);
    if (results_workload(results, TRACE_MEAN).kind[0])
        add_derived_rows(results);

    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table, "workload\tpath\tratio\t95%% interval");
    for (guint index = 0; index < results->rows->len; index++) {
        const struct row *row = results->rows->pdata[index];
        if (row->metric == baseline.metric && is_of(row, subject))
            columns_add(table, "%s\t%s\t%s\t%s\t%s", row->workload, row->path,
                        isnan(row->value) ? "-" : format_text("%.3f", row->value),
                        isnan(row->low) ? "-" : format_text("%.3f-%.3f", row->low, row->high),
                        verdict(row));
    }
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
