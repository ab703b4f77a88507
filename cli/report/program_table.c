/* The terminal table of whole programs: measured and predicted change against GCC's runtime. */
#include "cli/base/columns.h"
#include "cli/measure/programs.h"

#include <math.h>
#include <stdio.h>

static const struct row *sibling(const struct results *results, const struct row *row,
                                 const char *metric)
{
    static const struct row missing = {.value = NAN, .low = NAN, .high = NAN};
    const struct row *found = results_find(results, row->workload, row->backend, row->path, metric);
    return found ? found : &missing;
}

static void append_number(GString *line, double value)
{
    if (isnan(value))
        g_string_append(line, "\t-");
    else
        g_string_append_printf(line, "\t%.1f", value);
}

/* Two cells: the change, and its interval. */
static void append_change(GString *line, const struct row *ratio)
{
    if (isnan(ratio->value))
        g_string_append(line, "\t-\t");
    else
        g_string_append_printf(line, "\t%+.1f%%\t", 100 * (ratio->value - 1));
    if (!isnan(ratio->low))
        g_string_append_printf(line, "[%+.1f, %+.1f]", 100 * (ratio->low - 1),
                               100 * (ratio->high - 1));
}

void programs_print_table(const struct results *results)
{
    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table, "program\tback end\tCPU ms\tpeak MB\tmeasured\t\tpredicted");
    const char *workload = NULL;
    for (guint index = 0; index < results->rows->len; index++) {
        const struct row *row = results->rows->pdata[index];
        if (!g_str_equal(row->metric, "cpu_time"))
            continue;
        g_autoptr(GString) line = g_string_new(row->backend);
        append_number(line, row->value);
        append_number(line, sibling(results, row, "peak_memory")->value / 1e6);
        append_change(line, sibling(results, row, "cpu_time_vs_gcc"));
        append_change(line, sibling(results, row, "predicted_vs_gcc"));
        columns_add(table, "%s\t%s\t%s", row->workload == workload ? "" : row->workload, line->str,
                    isnan(row->value) ? row->note : "");
        workload = row->workload;
    }
    if (!workload)
        return;
    puts("Whole programs: the change in CPU time from GCC's runtime, measured and as replay "
         "predicts it");
    columns_print(table, "llrrrlrll");
}
