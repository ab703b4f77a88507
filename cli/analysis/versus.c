/* Ratios between any two subjects, from a run's samples. Within a process set both were paired with
 * the floor, round by round, so the floor cancels and the sets stay the independent samples. */
#include "cli/base/command.h"
#include "cli/measure/plan.h"

#include <math.h>

struct baseline baseline_parse(const char *text, const char *const *backends)
{
    struct baseline baseline = {g_intern_string(text), NULL, format_text(RATIO_PREFIX "%s", text)};
    const char *colon = strrchr(text, ':');
    if (colon && !g_strv_contains(backends, text)) {
        baseline.backend = format_text("%.*s", (int)(colon - text), text);
        baseline.path = g_intern_string(colon + 1);
    }
    if (!g_strv_contains(backends, baseline.backend))
        fail_unknown("back end in this run", baseline.backend, backends);
    return baseline;
}

static const GArray *samples_of(const struct results *results, GHashTable *samples, struct row key)
{
    const struct row *row = results_find(results, key.workload, key.backend, key.path, key.metric);
    return row ? g_hash_table_lookup(samples, row) : NULL;
}

/* Nanoseconds a send in each set, by way of the floor of the subject's own linkage. */
static GArray *paired_times(const struct results *results, GHashTable *samples, struct row row)
{
    const GArray *ratios = samples_of(results, samples, row);
    row.path = g_str_has_suffix(row.path, "-static") ? "direct-static" : "direct";
    row.backend = "floor";
    row.metric = "time";
    const GArray *floors = samples_of(results, samples, row);
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint set = 0; ratios && floors && set < MIN(ratios->len, floors->len); set++) {
        const double time = g_array_index(ratios, double, set) * g_array_index(floors, double, set);
        g_array_append_val(times, time);
    }
    return times;
}

/* Without a path, a baseline that has only one is on it; another is on the path of `row`. */
static const struct row *baseline_row(const struct results *results, const GPtrArray *candidates,
                                      const struct row *row, struct baseline baseline)
{
    const char *path = baseline.path;
    for (guint index = 0; !baseline.path && index < candidates->len; index++) {
        const struct row *candidate = candidates->pdata[index];
        if (candidate->workload == row->workload)
            path = path ? row->path : candidate->path;
    }
    return path ? results_find(results, row->workload, baseline.backend, path, row->metric) : NULL;
}

static void add_ratio(struct results *results, GHashTable *samples, struct row row,
                      const struct row *other, const char *metric)
{
    g_autoptr(GArray) ratios = paired_times(results, samples, row);
    g_autoptr(GArray) divisors = paired_times(results, samples, *other);
    g_array_set_size(ratios, MIN(ratios->len, divisors->len));
    for (guint set = 0; set < ratios->len; set++)
        g_array_index(ratios, double, set) /= g_array_index(divisors, double, set);
    drop_gaps(ratios);

    const char *probe = results_probe(results, row.backend, row.path);
    if (ratios->len)
        row.note = *probe ? format_text("%s probe", probe) : "";
    else if (isnan(other->value))
        row.note = format_text("%s: %s", other->backend, other->note);
    else if (!isnan(row.value))
        row.note = "samples.csv lacks their samples";
    row.metric = metric;
    summarise(results, row, ratios);
}

void add_versus_rows(struct results *results, struct baseline baseline)
{
    g_autoptr(GHashTable) samples = samples_by_row(results);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (guint index = 0; index < results->rows->len; index++) {
        struct row *row = results->rows->pdata[index];
        if (!g_str_equal(row->metric, "time_vs_floor") || is_mean(row->workload))
            continue;
        g_ptr_array_add(rows, row);
        if (row->backend == baseline.backend)
            g_ptr_array_add(candidates, row);
    }
    for (guint index = 0; index < rows->len; index++) {
        const struct row *row = rows->pdata[index];
        const struct row *other = baseline_row(results, candidates, row, baseline);
        if (other && other != row &&
            !results_find(results, row->workload, row->backend, row->path, baseline.metric))
            add_ratio(results, samples, *row, other, baseline.metric);
    }
}
