/* The geometric means over a run's traces and over its programs. */
#include "cli/analysis/rows.h"

#include "cli/base/format.h"

static bool is_timed(const struct row *row)
{
    return is_time(row->metric) || row->metric->ratio_of;
}

static void add_mean(struct results *results, struct row mean, const GPtrArray *members)
{
    g_autofree struct estimate *estimates = g_new0(struct estimate, members->len);
    g_autofree struct series *series = g_new0(struct series, members->len);
    const char *lacking = NULL, *zero = NULL;
    bool all_zero = true;
    for (guint index = 0; index < members->len; index++) {
        const char *member = members->pdata[index];
        const struct row *row = results_find(results, member, mean.subject, mean.metric);
        estimates[index] = results_estimate(results, member, mean.subject, mean.metric);
        series[index] = series_of(row ? row->samples : NULL);
        if (row && strstr(row->note, BUSY_NOTE) && !strstr(mean.note, BUSY_NOTE))
            mean.note = note_with(mean.note, BUSY_NOTE);
        lacking = isnan(estimates[index].value) ? member : lacking;
        zero = estimates[index].value > 0 ? zero : member;
        all_zero = all_zero && estimates[index].value == 0;
    }

    mean.figure = NO_ESTIMATE;
    if (lacking)
        mean.note = format_text("not measured on %s", lacking);
    else if (all_zero)
        mean.figure.value = 0;
    else if (zero)
        mean.note = format_text("no geometric mean, since it is 0 on %s", zero);
    else
        mean.figure = estimate_geometric_mean(estimates, series, members->len);
    if (!is_timed(&mean))
        mean.figure.value = round(mean.figure.value);
    mean.samples = NULL;
    results_add_row(results, mean);
}

static void add_means(struct results *results, const struct suite *suite)
{
    const char *name = suite_mean(suite);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    const json_t *workloads = json_object_get(results->manifest, "workloads");
    bool has_its_own = false;
    FOR_EACH_JSON (entry, workloads) {
        const struct workload_facts facts = workload_facts_of(entry);
        if (!suite_has(suite, facts) || is_mean(facts.name) || is_our_own(facts.name))
            continue;
        g_ptr_array_add(members, (void *)facts.name);
        has_its_own |= suite_of(facts) == suite;
    }
    if (members->len < 2 || !has_its_own)
        return;
    g_ptr_array_sort(members, compare_names);
    bool all_are_rebuilt = true;
    FOR_EACH (const char, member, members) {
        g_checksum_update(hash, (const guchar *)results_workload(results, member).hash, -1);
        all_are_rebuilt &= can_be_rebuilt(member);
    }
    g_autofree char *names = g_strjoinv(", ", (char **)as_words(members));
    const struct workload_facts facts = {
        .name = name,
        .kind = "mean",
        .family = name,
        .hash = format_text("%.16s", g_checksum_get_string(hash)),
        .summary = format_text("Geometric mean over %s", names),
        .reference = results_workload(results, members->pdata[0]).reference};
    if (!json_named(workloads, name))
        results_add_workload(results, facts);

    for (guint index = 0, count = results->rows->len; index < count; index++) {
        struct row row = *(const struct row *)results->rows->pdata[index];
        const bool wanted = row.workload == members->pdata[0] &&
                            (is_timed(&row) || g_str_equal(row.unit, "bytes")) &&
                            (all_are_rebuilt || !is_rebuilt(results, row.workload, row.subject));
        row.workload = name;
        if (wanted && !results_find(results, name, row.subject, row.metric))
            add_mean(results, row, members);
    }
}

void add_mean_rows(struct results *results)
{
    for (const struct suite *suite = suites; suite->name; suite++)
        add_means(results, suite);
}
