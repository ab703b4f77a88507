/* An interval narrows as the square root of the sets. */
#include "cli/analysis/precision.h"

double reach_percent(struct estimate ratio)
{
    return isnan(ratio.low) ? (double)INFINITY
                            : 100 * (fmax(ratio.high / ratio.value, ratio.value / ratio.low) - 1);
}

/* Each look is a chance to stop on a lucky interval, so looks are a quarter apart. */
uint32_t sets_for_precision(uint32_t sets, double reach, double precision)
{
    if (sets < LEAST_ADAPTIVE_SETS)
        return LEAST_ADAPTIVE_SETS;
    return reach <= precision ? sets : sets + sets / 4;
}

static uint32_t count_sets(const struct row *row)
{
    uint32_t count = 0;
    FOR_EACH_ELEMENT (const double, sample, row->samples)
        count += isnan(*sample) ? 0 : 1;
    return count;
}

static double seconds_a_set(const struct results *results, const struct row *row)
{
    double seconds = 0, sets = 0;
    FOR_EACH (const struct process_set, set, results_sets(results, row->workload)) {
        const struct measurement *measurement =
            set->number ? set_measurement(set, row->subject) : NULL;
        seconds += measurement ? measurement->seconds : 0;
        sets += measurement != NULL;
    }
    return sets > 0 ? seconds / sets : 0;
}

/* A subject's rows share its sets, so only its widest counts. The widest of a workload also keeps
 * the baselines running, which is taken to cost as much again. */
static double seconds_needed(const struct results *results, const GArray *shortfalls)
{
    g_autoptr(GHashTable) subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) workloads = g_hash_table_new(NULL, NULL);
    double seconds = 0;
    FOR_EACH_ELEMENT (const struct shortfall, shortfall, shortfalls) {
        const struct row *row = shortfall->row;
        const double more =
            (shortfall->sets_needed - shortfall->sets) * seconds_a_set(results, row);
        if (g_hash_table_add(subjects, g_strjoin("\n", row->workload, row->subject.backend,
                                                 row->subject.path->name, NULL)))
            seconds += g_hash_table_add(workloads, (void *)row->workload) ? 2 * more : more;
    }
    return seconds;
}

static int widest_first(const void *left, const void *right)
{
    return compare_numbers(&((const struct shortfall *)right)->reach,
                           &((const struct shortfall *)left)->reach);
}

GArray *shortfalls_of(const struct results *results, uint32_t *rows, double *seconds)
{
    GArray *shortfalls = g_array_new(FALSE, FALSE, sizeof(struct shortfall));
    *rows = 0;
    FOR_EACH (const struct row, row, results->rows) {
        const double precision = json_number_value(
            json_object_get(results_machine(results, row->workload), "precision_percent"));
        if (precision <= 0 || !row->metric->ratio_of || !row->samples || isnan(row->figure.value) ||
            row->subject.backend == row->metric->versus)
            continue;
        ++*rows;
        const double reach = reach_percent(row->figure);
        const uint32_t sets = count_sets(row);
        const double needed =
            isinf(reach) ? LEAST_ADAPTIVE_SETS : ceil(sets * pow(reach / precision, 2));
        const struct shortfall shortfall = {row, reach, sets,
                                            (uint32_t)fmin(fmax(needed, sets), UINT32_MAX)};
        if (reach > precision)
            g_array_append_val(shortfalls, shortfall);
    }
    g_array_sort(shortfalls, widest_first);
    *seconds = seconds_needed(results, shortfalls);
    return shortfalls;
}
