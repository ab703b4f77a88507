/* `sendlab ratio`: the paired ratio of two subjects' times, from a stored run. */
#include "cli/analysis/rows.h"
#include "cli/analysis/view.h"
#include "cli/base/format.h"
#include "cli/base/options.h"
#include "cli/base/sheet.h"
#include "cli/base/table.h"
#include "cli/build/choice.h"
#include "cli/model/folder.h"

#include <stdio.h>

static struct baseline operand_in(const struct results *results, const char *text)
{
    return baseline_parse(results, names_runtime(text) ? name_in_rows(text) : text);
}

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

/* Two on one path, two paths of one back end, and anything against a peer or a floor. */
static void print_pairs(const struct view_workload *workload, const struct subject *subject)
{
    g_autoptr(GString) sheet = g_string_new(NULL);
    FOR_EACH (const struct subject, other, workload->subjects) {
        const struct subject_id first = subject->id, second = other->id;
        if (other == subject || !(first.path == second.path || first.backend == second.backend ||
                                  is_peer(other) || is_floor(other)))
            continue;
        const struct estimate ratio =
            paired_mean(workload->results, workload->parts, first, second, ALL_SETS);
        if (isfinite(ratio.value))
            sheet_add_row(sheet,
                          WORDS(workload->facts.name, first.backend, first.path->name,
                                second.backend, second.path->name),
                          NUMBERS(ratio.value, ratio.low, ratio.high), NULL);
    }
    fputs(sheet->str, stdout);
}

static int print_all(const struct view *view)
{
    puts("workload,backend,path,baseline,baseline_path,value,low,high");
    FOR_EACH (const struct view_workload, workload, view->workloads)
        FOR_EACH (const struct subject, subject, workload->subjects)
            print_pairs(workload, subject);
    return STATUS_FINE;
}

static int ratio(void)
{
    char **operands = read_flags(NULL, NULL);
    if (g_strv_length(operands) == 1)
        return print_all(view_new(results_read(operands[0])));
    if (g_strv_length(operands) != 3)
        fail_usage("give a run's folder, a subject and its baseline");
    struct results *results = results_read(operands[0]);
    const struct baseline subject = operand_in(results, operands[1]);
    const struct baseline baseline = operand_in(results, operands[2]);
    g_autoptr(GPtrArray) workloads = g_ptr_array_new();
    FOR_EACH (const struct row, row, results->rows)
        if (!is_mean(row->workload))
            add_once(workloads, row->workload);
    for (guint index = 0; index < workloads->len; index++)
        add_ratio_rows(results, workloads->pdata[index], baseline);
    add_mean_rows(results);

    struct table *table =
        table_new(format_text("The time of %s, divided by that of %s", operands[1], operands[2]));
    table_headings(table, "llrrl", "workload", "path", "ratio", "95% interval", "");
    FOR_EACH (const struct row, row, results->rows)
        if (row->metric->versus == baseline.text && is_of(row, subject))
            table_texts(table, row->workload, row->subject.path->name,
                        isnan(row->figure.value) ? "-" : format_text("%.3f", row->figure.value),
                        isnan(row->figure.low)
                            ? "-"
                            : format_text("%.3f-%.3f", row->figure.low, row->figure.high),
                        verdict(row), NULL);
    if (!table_row_count(table))
        fail("%s has no pair of %s and %s; give each as NAME:PATH, as in its summary.csv",
             operands[0], operands[1], operands[2]);
    table_print_brief(table);
    results_free(results);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "ratio", .summary = "Print the paired ratio of two subjects in a run",
                .run = ratio, .operands = "DIR [SUBJECT BASELINE]",
                .details =
                    "Each is a back end or a peer, as NAME or NAME:PATH. A baseline with several\n"
                    "paths, and none given, is taken on the subject's.\n"
                    "Without them, it prints every comparable pair as CSV.");
