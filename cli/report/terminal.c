/* The tables on the terminal: a line for each workload, then the full ranking of the main ones. */
#include "cli/report/report.h"

#include "cli/analysis/rows.h"
#include "cli/base/columns.h"
#include "cli/base/command.h"
#include "cli/report/content.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_RANKED_WORKLOADS = 3,
    MOST_EXPLAINED_LINES = 100,
    MOST_CAUTION_LINES = 8,
    WIDE_PERCENT = 25
};

static double value_beside(const struct results *results, const struct row *row, const char *metric)
{
    return results_estimate(results, row->workload, row->subject, metric_named(metric)).value;
}

static const char *fixed(double value, int places)
{
    return isnan(value) ? "-" : format_text("%.*f", places, value);
}

static const char *two_places(double value)
{
    return fixed(value, value < 100 ? 2 : 0);
}

static int compare_values(const void *left, const void *right)
{
    const double first = (*(const struct row *const *)left)->figure.value;
    const double second = (*(const struct row *const *)right)->figure.value;
    if (isnan(first) || isnan(second))
        return !!isnan(first) - !!isnan(second);
    return (first > second) - (first < second);
}

/* A workload's rows of time_vs_floor, fastest first. */
static GPtrArray *ranked_rows(const struct results *results, const char *workload)
{
    GPtrArray *rows = g_ptr_array_new();
    FOR_EACH (struct row, row, results->rows)
        if (row->workload == workload && row->metric == metric_usual_ratio(TIME_METRIC))
            g_ptr_array_add(rows, row);
    g_ptr_array_sort(rows, compare_values);
    return rows;
}

/* The workload's other ratios: to each peer, and to what --versus named. */
static GPtrArray *other_ratios(const struct results *results, const char *workload)
{
    GPtrArray *metrics = g_ptr_array_new();
    FOR_EACH (const struct row, row, results->rows)
        if (row->workload == workload && row->metric->ratio_of &&
            row->metric != metric_usual_ratio(TIME_METRIC))
            add_once(metrics, row->metric->name);
    return metrics;
}

static void add_subject(GPtrArray *table, const struct results *results, const struct row *row,
                        const GPtrArray *metrics)
{
    const double bytes = value_beside(results, row, "bytes");
    g_autoptr(GString) ratios = g_string_new("");
    for (guint index = 0; index < metrics->len; index++)
        g_string_append_printf(ratios, "%s\t",
                               two_places(value_beside(results, row, metrics->pdata[index])));
    columns_add(
        table, "%s\t%s\t%s\t%s\t%s\t%s\t%s%s\t%s", row->subject.backend, row->subject.path->name,
        results_probe(results, row->subject), two_places(value_beside(results, row, "time")),
        two_places(row->figure.value),
        isnan(row->figure.low) ? "-" : format_text("%.2f-%.2f", row->figure.low, row->figure.high),
        ratios->str, bytes >= 0 ? format_text("%.1f kB", bytes / 1e3) : "-",
        isnan(row->figure.value) ? row->note : "");
}

static void print_full_ranking(const struct results *results, struct workload_facts workload)
{
    g_autoptr(GPtrArray) rows = ranked_rows(results, workload.name);
    if (!rows->len)
        return;
    g_autoptr(GPtrArray) metrics = other_ratios(results, workload.name);
    g_autoptr(GString) headings = g_string_new("");
    for (guint index = 0; index < metrics->len; index++)
        g_string_append_printf(headings, "x %s\t", metric_named(metrics->pdata[index])->versus);
    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table, "back end\tpath\tprobe\tns/send\tx floor\t95%% interval\t%smemory",
                headings->str);
    for (guint index = 0; index < rows->len; index++)
        add_subject(table, results, rows->pdata[index], metrics);
    printf("%s: %s\n", workload.name, workload.summary);
    g_autofree char *ratio_sides = g_strnfill(metrics->len, 'r');
    columns_print(table, format_text("lllrrr%srl", ratio_sides));
}

/* The fastest of our back ends on a path or, without a path, the fastest peer. */
static const char *winner(const struct results *results, const GPtrArray *rows, const char *path)
{
    FOR_EACH (const struct row, row, rows) {
        const bool peer = results_has_role(results, row->subject.backend, ROLE_PEER);
        if (!isnan(row->figure.value) &&
            (path ? !peer && row->subject.path == path_named(path) : peer))
            return format_text("%s\t%s", two_places(row->figure.value), row->subject.backend);
    }
    return "-\t";
}

static void print_winners(const struct results *results, const json_t *workloads)
{
    g_autoptr(GPtrArray) table = columns_new();
    g_autofree char *paths = g_strjoinv("\t\t", (char **)path_names());
    g_autoptr(GString) sides = g_string_new("lrl");
    for (const char *const *path = path_names(); *path; path++)
        g_string_append(sides, "rl");
    columns_add(table, "workload\t\t%s\t\tpeer", paths);
    for (size_t index = 0; index < json_array_size(workloads); index++) {
        const char *name = json_text(json_array_get(workloads, index), "name");
        g_autoptr(GPtrArray) rows = ranked_rows(results, name);
        g_autoptr(GString) line = g_string_new(name);
        for (const char *const *path = path_names(); *path; path++)
            g_string_append_printf(line, "\t%s", winner(results, rows, *path));
        if (rows->len)
            columns_add(table, "%s\t%s", line->str, winner(results, rows, NULL));
    }
    if (table->len == 1)
        return;
    puts("The fastest on each path, as a multiple of the floor's time");
    columns_print(table, sides->str);
}

static const char *count_beside(const struct results *results, const struct row *row,
                                const char *metric)
{
    return fixed(value_beside(results, row, metric), 0);
}

/* What --explain counted. A longer table is left to summary.csv. */
static void print_explanations(const struct results *results)
{
    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table,
                "workload\tback end\tpath\tsends\thits\tat site\tcold\tconflict\tinvalidation\t"
                "uncacheable\tnil\telsewhere\tsteps/probe\tgrowths\tflushes");
    FOR_EACH (const struct row, row, results->rows) {
        if (row->metric != metric_named("hits") || isnan(row->figure.value))
            continue;
        const double probes = row->figure.value + value_beside(results, row, "misses");
        columns_add(table, "%s\t%s\t%s\t%s\t%.0f\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s",
                    row->workload, row->subject.backend, row->subject.path->name,
                    count_beside(results, row, "sends"), row->figure.value,
                    count_beside(results, row, "site_hits"),
                    count_beside(results, row, "cold_misses"),
                    count_beside(results, row, "conflict_misses"),
                    count_beside(results, row, "invalidation_misses"),
                    count_beside(results, row, "uncacheable_misses"),
                    count_beside(results, row, "nil_sends"),
                    count_beside(results, row, "answered_elsewhere"),
                    two_places(value_beside(results, row, "probe_steps") / probes),
                    count_beside(results, row, "growths"), count_beside(results, row, "flushes"));
    }
    if (table->len == 1 || table->len > MOST_EXPLAINED_LINES)
        return;
    puts("Hits (some at the site), kinds of miss and other sends, over each whole trace");
    columns_print(table, "lllrrrrrrrrrrrr");
}

/* Two cells: the change, and its interval. */
static const char *change_beside(const struct results *results, const struct row *row,
                                 const struct metric *metric)
{
    const struct estimate ratio = results_estimate(results, row->workload, row->subject, metric);
    return format_text("%s\t%s",
                       isnan(ratio.value) ? "-" : format_text("%+.1f%%", 100 * (ratio.value - 1)),
                       isnan(ratio.low) ? ""
                                        : format_text("[%+.1f, %+.1f]", 100 * (ratio.low - 1),
                                                      100 * (ratio.high - 1)));
}

static void print_program_table(const struct results *results)
{
    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table, "program\tback end\tCPU ms\tpeak MB\tmeasured\t\tpredicted");
    const char *workload = NULL;
    FOR_EACH (const struct row, row, results->rows) {
        if (row->metric != CPU_TIME_METRIC)
            continue;
        columns_add(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s",
                    row->workload == workload ? "" : row->workload, row->subject.backend,
                    fixed(row->figure.value, 1),
                    fixed(value_beside(results, row, row->metric->memory) / 1e6, 1),
                    change_beside(results, row, metric_usual_ratio(row->metric)),
                    change_beside(results, row, PREDICTED_METRIC),
                    isnan(row->figure.value) ? row->note : "");
        workload = row->workload;
    }
    if (!workload)
        return;
    puts("Whole programs: the change in CPU time from GCC's runtime, measured and as replay "
         "predicts it");
    columns_print(table, "llrrrlrll");
}

/* A run that timed nothing has only these to show. */
static void print_counts(const struct results *results)
{
    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table, "workload\tback end\tpath\tbytes\tmisses\tinstructions/send");
    FOR_EACH (const struct row, row, results->rows) {
        if (is_time(row->metric))
            return;
        if (row->metric == BYTES_METRIC && !isnan(row->figure.value))
            columns_add(table, "%s\t%s\t%s\t%.0f\t%s\t%s", row->workload, row->subject.backend,
                        row->subject.path->name, row->figure.value,
                        count_beside(results, row, "misses"),
                        two_places(value_beside(results, row, "instructions")));
    }
    if (table->len > 1)
        columns_print(table, "lllrrr");
}

static void warn_of_noise(const struct results *results)
{
    guint bounded = 0, wide = 0;
    FOR_EACH (const struct row, row, results->rows)
        if (row->metric == metric_usual_ratio(TIME_METRIC) && row->figure.high > row->figure.low) {
            bounded++;
            wide += row->figure.high > row->figure.low * (1 + WIDE_PERCENT / 100.0);
        }
    if (2 * wide > bounded)
        notice("%u of %u intervals are wider than %d%%; 'sendlab doctor' says whether the machine "
               "is busy, and --precision narrows them",
               wide, bounded, WIDE_PERCENT);
}

static void warn_of_no_prediction(const struct results *results, struct workload_facts facts)
{
    if (g_str_has_prefix(facts.name, "command-") && !trace_of_program(results, facts.name))
        notice("%s has no prediction: record it as '%s.trace', and add that file to --workloads",
               facts.name, strchr(facts.name, '-') + 1);
}

static void print_tables(const struct results *results)
{
    const json_t *workloads = json_object_get(results->manifest, "workloads");
    const bool few = json_array_size(workloads) <= MOST_RANKED_WORKLOADS;
    if (!few)
        print_winners(results, workloads);
    for (size_t index = 0; index < json_array_size(workloads); index++) {
        const struct workload_facts facts = workload_facts_of(json_array_get(workloads, index));
        if (few || g_str_equal(facts.kind, "mean"))
            print_full_ranking(results, facts);
        warn_of_no_prediction(results, facts);
    }
    print_counts(results);
    print_explanations(results);
    print_program_table(results);
}

void print_ranking(const struct results *results)
{
    g_autoptr(GPtrArray) sentences = g_ptr_array_new();
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(table_free);
    add_explanation(results, sentences, tables, NULL);
    if (!tables->len)
        print_tables(results);
    FOR_EACH (const struct table, table, tables) {
        printf("%s. ", table->title);
        table_print(table, UINT_MAX);
    }
    FOR_EACH (const char, sentence, sentences)
        printf("%s\n\n", sentence);
    g_autoptr(GPtrArray) cautions = g_ptr_array_new_with_free_func(table_free);
    add_cautions(cautions, results);
    FOR_EACH (const struct table, caution, cautions)
        table_print(caution, MOST_CAUTION_LINES);
    warn_of_noise(results);
}
