/* The tables on the terminal: a line for each workload, then the full ranking of the main ones. */
#include "cli/base/columns.h"
#include "cli/base/command.h"
#include "cli/measure/plan.h"
#include "cli/measure/programs.h"

#include <math.h>
#include <stdio.h>

enum { MOST_RANKED_WORKLOADS = 3, MOST_EXPLAINED_LINES = 100, WIDE_PERCENT = 25 };

static double value_beside(const struct results *results, const struct row *row, const char *metric)
{
    const struct row *other = results_find(results, row->workload, row->backend, row->path, metric);
    return other ? other->value : (double)NAN;
}

static const char *two_places(double value)
{
    return isnan(value) ? "-" : format_text("%.*f", value < 100 ? 2 : 0, value);
}

static int compare_values(const void *left, const void *right)
{
    const double first = (*(const struct row *const *)left)->value;
    const double second = (*(const struct row *const *)right)->value;
    if (isnan(first) || isnan(second))
        return !!isnan(first) - !!isnan(second);
    return (first > second) - (first < second);
}

/* A workload's rows of time_vs_floor, fastest first. */
static GPtrArray *ranked_rows(const struct results *results, const char *workload)
{
    GPtrArray *rows = g_ptr_array_new();
    for (guint index = 0; index < results->rows->len; index++) {
        struct row *row = results->rows->pdata[index];
        if (row->workload == workload && g_str_equal(row->metric, "time_vs_floor"))
            g_ptr_array_add(rows, row);
    }
    g_ptr_array_sort(rows, compare_values);
    return rows;
}

/* The workload's other ratios: to each peer, and to what --versus named. */
static GPtrArray *other_ratios(const struct results *results, const char *workload)
{
    GPtrArray *metrics = g_ptr_array_new();
    for (guint index = 0; index < results->rows->len; index++) {
        const struct row *row = results->rows->pdata[index];
        if (row->workload == workload && g_str_has_prefix(row->metric, RATIO_PREFIX) &&
            !g_str_equal(row->metric, "time_vs_floor") &&
            !g_ptr_array_find(metrics, row->metric, NULL))
            g_ptr_array_add(metrics, (void *)row->metric);
    }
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
    columns_add(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s%s\t%s", row->backend, row->path,
                results_probe(results, row->backend, row->path),
                two_places(value_beside(results, row, "time")), two_places(row->value),
                isnan(row->low) ? "-" : format_text("%.2f-%.2f", row->low, row->high), ratios->str,
                bytes >= 0 ? format_text("%.1f kB", bytes / 1e3) : "-",
                isnan(row->value) ? row->note : "");
}

static void print_full_ranking(const struct results *results, struct workload_facts workload)
{
    g_autoptr(GPtrArray) rows = ranked_rows(results, workload.name);
    if (!rows->len)
        return;
    g_autoptr(GPtrArray) metrics = other_ratios(results, workload.name);
    g_autoptr(GString) headings = g_string_new("");
    for (guint index = 0; index < metrics->len; index++)
        g_string_append_printf(headings, "x %s\t",
                               (const char *)metrics->pdata[index] + strlen(RATIO_PREFIX));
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
    for (guint index = 0; index < rows->len; index++) {
        const struct row *row = rows->pdata[index];
        const bool peer =
            g_str_equal(json_text(results_backend(results, row->backend), "role"), "peer");
        if (!isnan(row->value) && (path ? !peer && g_str_equal(row->path, path) : peer))
            return format_text("%s\t%s", two_places(row->value), row->backend);
    }
    return "-\t";
}

static void print_winners(const struct results *results, const json_t *workloads)
{
    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table, "workload\t\tlookup\t\tsend\t\tinline\t\tpeer");
    for (size_t index = 0; index < json_array_size(workloads); index++) {
        const char *name = json_text(json_array_get(workloads, index), "name");
        g_autoptr(GPtrArray) rows = ranked_rows(results, name);
        if (rows->len)
            columns_add(table, "%s\t%s\t%s\t%s\t%s", name, winner(results, rows, "lookup"),
                        winner(results, rows, "send"), winner(results, rows, "inline"),
                        winner(results, rows, NULL));
    }
    if (table->len == 1)
        return;
    puts("The fastest on each path, as a multiple of the floor's time");
    columns_print(table, "lrlrlrlrl");
}

static const char *count_beside(const struct results *results, const struct row *row,
                                const char *metric)
{
    const double count = value_beside(results, row, metric);
    return isnan(count) ? "-" : format_text("%.0f", count);
}

/* What --explain counted. A longer table is left to summary.csv. */
static void print_explanations(const struct results *results)
{
    g_autoptr(GPtrArray) table = columns_new();
    columns_add(table, "workload\tback end\tpath\thits\tcold\tconflict\tinvalidation\t"
                       "uncacheable\tsteps/probe\tgrowths\tflushes");
    for (guint index = 0; index < results->rows->len; index++) {
        const struct row *row = results->rows->pdata[index];
        if (!g_str_equal(row->metric, "hits") || isnan(row->value))
            continue;
        const double probes = row->value + value_beside(results, row, "misses");
        columns_add(table, "%s\t%s\t%s\t%.0f\t%s\t%s\t%s\t%s\t%s\t%s\t%s", row->workload,
                    row->backend, row->path, row->value, count_beside(results, row, "cold_misses"),
                    count_beside(results, row, "conflict_misses"),
                    count_beside(results, row, "invalidation_misses"),
                    count_beside(results, row, "uncacheable_misses"),
                    two_places(value_beside(results, row, "probe_steps") / probes),
                    count_beside(results, row, "growths"), count_beside(results, row, "flushes"));
    }
    if (table->len == 1 || table->len > MOST_EXPLAINED_LINES)
        return;
    puts("Hits and kinds of miss, over each whole trace");
    columns_print(table, "lllrrrrrrrr");
}

static void warn_of_noise(const struct results *results)
{
    guint bounded = 0;
    guint wide = 0;
    for (guint index = 0; index < results->rows->len; index++) {
        const struct row *row = results->rows->pdata[index];
        if (g_str_equal(row->metric, "time_vs_floor") && row->high > row->low) {
            bounded++;
            wide += row->high > row->low * (1 + WIDE_PERCENT / 100.0);
        }
    }
    if (2 * wide > bounded)
        notice("%u of %u intervals are wider than %d%%; 'sendlab doctor' says whether the machine "
               "is busy, and more --sets narrow them",
               wide, bounded, WIDE_PERCENT);
}

void print_ranking(const struct results *results)
{
    const json_t *workloads = json_object_get(results->manifest, "workloads");
    const bool few = json_array_size(workloads) <= MOST_RANKED_WORKLOADS;
    if (!few)
        print_winners(results, workloads);
    for (size_t index = 0; index < json_array_size(workloads); index++) {
        const struct workload_facts facts = workload_facts_of(json_array_get(workloads, index));
        if (few || g_str_equal(facts.kind, "mean"))
            print_full_ranking(results, facts);
    }
    print_explanations(results);
    programs_print_table(results);
    warn_of_noise(results);
}
