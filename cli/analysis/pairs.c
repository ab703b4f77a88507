/* Compares any two subjects of a run, process set by process set. */
#include "cli/analysis/view.h"

#include <math.h>

static GHashTable *samples_of(const struct view *view, const struct view_workload *workload,
                              const struct contender *contender, const char *metric)
{
    const struct row *row = view_row(view, workload, contender, metric);
    return row ? g_hash_table_lookup(view->samples, row) : NULL;
}

/* The run's own ratios to a peer or the floor, so that a report never disagrees with its CSV. */
static GHashTable *direct_samples(const struct view *view, const struct view_workload *workload,
                                  const struct contender *subject, const struct contender *baseline)
{
    if (!baseline->is_peer && !(baseline->is_floor && baseline->is_static == subject->is_static))
        return NULL;
    return samples_of(view, workload, subject,
                      format_text("%s_vs_%s", workload->time, baseline->backend));
}

static int compare_sets(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static int compare_workload_names(const void *left, const void *right)
{
    return g_strcmp0((*(const struct view_workload *const *)left)->facts.name,
                     (*(const struct view_workload *const *)right)->facts.name);
}

static GHashTable *floor_times(const struct view *view, const struct view_workload *workload,
                               const struct contender *contender)
{
    const struct contender floor = {.backend = "floor",
                                    .path = contender->is_static ? "direct-static" : "direct"};
    return samples_of(view, workload, &floor, "time");
}

static double in_set(GHashTable *samples, const void *set)
{
    const struct sample *sample = samples ? g_hash_table_lookup(samples, set) : NULL;
    return sample ? sample->value : NAN;
}

static double ratio_in_set(const struct view *view, const struct view_workload *workload,
                           const struct contender *first, const struct contender *second,
                           const void *set)
{
    GHashTable *direct = direct_samples(view, workload, first, second);
    if (direct)
        return in_set(direct, set);
    direct = direct_samples(view, workload, second, first);
    if (direct)
        return 1 / in_set(direct, set);
    /* Ratios to the baseline were taken within a round, so they cancel more drift than times. */
    const double ratio = in_set(samples_of(view, workload, first, workload->ratio), set) /
                         in_set(samples_of(view, workload, second, workload->ratio), set);
    if (first->is_static == second->is_static)
        return ratio;
    return ratio * in_set(floor_times(view, workload, first), set) /
           in_set(floor_times(view, workload, second), set);
}

static GArray *paired_ratios(const struct view *view, const struct view_workload *workload,
                             const struct contender *first, const struct contender *second)
{
    GHashTable *some = samples_of(view, workload, first, workload->ratio);
    some = some ? some : samples_of(view, workload, second, workload->ratio);
    g_autoptr(GList) sets = some ? g_list_sort(g_hash_table_get_keys(some), compare_sets) : NULL;
    GArray *ratios = g_array_new(false, false, sizeof(double));
    for (const GList *set = sets; set; set = set->next) {
        const double ratio = ratio_in_set(view, workload, first, second, set->data);
        if (isfinite(ratio))
            g_array_append_val(ratios, ratio);
    }
    return ratios;
}

struct estimate view_compare(const struct view *view, const GPtrArray *workloads,
                             const struct contender *first, const struct contender *second)
{
    /* The bootstrap is seeded: in the run's own order it repeats the run's own interval. */
    g_autoptr(GPtrArray) ordered = g_ptr_array_copy((GPtrArray *)workloads, NULL, NULL);
    g_ptr_array_sort(ordered, compare_workload_names);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree struct series *series = g_new0(struct series, workloads->len);
    for (unsigned index = 0; index < workloads->len; index++) {
        GArray *ratios = paired_ratios(view, ordered->pdata[index], first, second);
        g_ptr_array_add(owned, ratios);
        if (ratios->len == 0)
            return (struct estimate){NAN, NAN, NAN};
        series[index] = (struct series){(const void *)ratios->data, ratios->len};
    }
    return workloads->len == 1 ? estimate_ratio(series->values, series->count, USUAL_CONFIDENCE)
                               : estimate_geometric_mean(series, workloads->len, USUAL_CONFIDENCE);
}
