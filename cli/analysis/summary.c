/* From samples to rows, and from the rows of traces and programs to their geometric means. */
#include "cli/analysis/statistics.h"
#include "cli/measure/plan.h"
#include "cli/measure/programs.h"

#include <math.h>

static void add_estimate(struct results *results, struct row row, struct estimate estimate)
{
    g_autofree char *note = NULL;
    if (!isnan(estimate.value) && isnan(estimate.low)) {
        note = g_strdup_printf("%s%san interval needs %zu sets", row.note, *row.note ? "; " : "",
                               sign_test_minimum(USUAL_CONFIDENCE));
        row.note = note;
    }
    row.value = estimate.value;
    row.low = estimate.low;
    row.high = estimate.high;
    results_add_row(results, row);
}

static bool is_time(const struct row *row)
{
    return g_str_equal(row->metric, "time") || g_str_has_prefix(row->metric, RATIO_PREFIX) ||
           g_str_has_prefix(row->metric, "cpu_time");
}

void summarise(struct results *results, struct row row, const GArray *samples)
{
    const double *values = (const void *)samples->data;
    for (guint set = 0; set < samples->len; set++)
        results_add_sample(results, (struct sample){row.workload, row.backend, row.path, row.metric,
                                                    set + 1, values[set]});
    /* A count may be 0, which has no logarithm. */
    add_estimate(
        results, row,
        (is_time(&row) ? estimate_ratio : estimate_median)(values, samples->len, USUAL_CONFIDENCE));
}

GHashTable *samples_by_row(const struct results *results)
{
    GHashTable *table = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint index = 0; index < results->samples->len; index++) {
        const struct sample *sample = results->samples->pdata[index];
        const struct row *row =
            results_find(results, sample->workload, sample->backend, sample->path, sample->metric);
        if (!g_hash_table_contains(table, row))
            g_hash_table_insert(table, (void *)row, g_array_new(FALSE, FALSE, sizeof(double)));
        GArray *values = g_hash_table_lookup(table, row);
        while (values->len <= sample->set)
            g_array_append_vals(values, &(double){NAN}, 1);
        g_array_index(values, double, sample->set) = sample->value;
    }
    return table;
}

void drop_gaps(GArray *values)
{
    guint kept = 0;
    for (guint set = 0; set < values->len; set++)
        if (!isnan(g_array_index(values, double, set)))
            g_array_index(values, double, kept++) = g_array_index(values, double, set);
    g_array_set_size(values, kept);
}

static void add_mean(struct results *results, struct row mean, const GPtrArray *members,
                     GHashTable *samples)
{
    g_autofree struct series *series = g_new0(struct series, members->len);
    const char *lacking = NULL;
    const char *zero = NULL;
    bool all_zero = true;
    for (guint index = 0; index < members->len; index++) {
        const char *member = members->pdata[index];
        const struct row *row = results_find(results, member, mean.backend, mean.path, mean.metric);
        if (!row || isnan(row->value)) {
            lacking = member;
            continue;
        }
        GArray *values = g_hash_table_lookup(samples, row);
        if (values)
            drop_gaps(values);
        series[index] = values ? (struct series){(const void *)values->data, values->len}
                               : (struct series){&row->value, 1};
        zero = row->value > 0 ? zero : member;
        all_zero = all_zero && row->value == 0;
    }

    struct estimate estimate = {NAN, NAN, NAN};
    g_autofree char *excuse = NULL;
    if (lacking)
        excuse = g_strconcat("not measured on ", lacking, NULL);
    else if (all_zero)
        estimate.value = 0;
    else if (zero)
        excuse = g_strconcat("no geometric mean, since it is 0 on ", zero, NULL);
    else
        estimate = estimate_geometric_mean(series, members->len, USUAL_CONFIDENCE);
    mean.note = excuse ? excuse : mean.note;
    mean.value = is_time(&mean) ? estimate.value : round(estimate.value);
    mean.low = estimate.low;
    mean.high = estimate.high;
    results_add_row(results, mean);
}

static void add_means(struct results *results, const char *kind, const char *name)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    const json_t *workloads = json_object_get(results->manifest, "workloads");
    for (size_t index = 0; index < json_array_size(workloads); index++) {
        const struct workload_facts facts = workload_facts_of(json_array_get(workloads, index));
        if (g_str_equal(facts.kind, kind) && !is_own_trace(facts.name))
            g_ptr_array_add(members, (void *)facts.name);
    }
    if (members->len < 2)
        return;
    g_ptr_array_sort(members, compare_names);
    for (guint index = 0; index < members->len; index++)
        g_checksum_update(
            hash, (const guchar *)results_workload(results, members->pdata[index]).hash, -1);
    g_autofree char *names = g_strjoinv(", ", (char **)members->pdata);
    g_autofree char *summary = g_strconcat("Geometric mean over ", names, NULL);
    g_autofree char *digest = g_strdup_printf("%.16s", g_checksum_get_string(hash));
    const struct workload_facts facts = {
        .name = name, .kind = "mean", .family = name, .hash = digest, .summary = summary};
    if (!json_named(workloads, name))
        results_add_workload(results, facts);

    g_autoptr(GHashTable) samples = samples_by_row(results);
    for (guint index = 0, count = results->rows->len; index < count; index++) {
        struct row row = *(const struct row *)results->rows->pdata[index];
        const bool wanted =
            row.workload == members->pdata[0] && (is_time(&row) || g_str_equal(row.unit, "bytes"));
        row.workload = name;
        if (wanted && !results_find(results, name, row.backend, row.path, row.metric))
            add_mean(results, row, members, samples);
    }
}

void add_derived_rows(struct results *results)
{
    add_means(results, "trace", TRACE_MEAN);
    add_means(results, "program", PROGRAM_MEAN);
    programs_predict(results);
}
