/* A reading is the time of a loop that a busy sibling slows, over that of one that it does not. */
#include "cli/analysis/sibling.h"

#include "cli/analysis/rows.h"

static const double QUIET_QUANTILE = 0.005, BUSY_FACTOR = 1.15;
/* Strict, since every row of a run is tested. */
static const double CONFIDENCE = 0.99, LEAST_EFFECT = 1.05;

void add_sibling_facts(struct results *results)
{
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GList) workloads = g_hash_table_get_values(results->sets);
    for (const GList *link = workloads; link; link = link->next)
        FOR_EACH (const struct process_set, set, (const GPtrArray *)link->data)
            g_array_append_vals(readings, set->sibling->data, set->sibling->len);
    if (!readings->len)
        return;
    g_array_sort(readings, compare_numbers);
    const double quiet = g_array_index(readings, double, (guint)(QUIET_QUANTILE * readings->len));
    double busy = 0;
    FOR_EACH_ELEMENT (const double, reading, readings)
        busy += *reading > BUSY_FACTOR * quiet;
    json_object_update_new(results->manifest, json_pack("{sf si}", "sibling_quiet_reading", quiet,
                                                        "sibling_busy_percent",
                                                        (int)lround(100 * busy / readings->len)));
}

void prefer_quiet_rounds(struct results *results)
{
    add_sibling_facts(results);
    const double quiet = json_number(results->manifest, "sibling_quiet_reading");
    if (quiet > 0)
        json_object_set_new(results->manifest, "sibling_quiet_limit",
                            json_real(BUSY_FACTOR * quiet));
}

static struct estimate ratio_in(struct pair pair, enum rounds kind)
{
    g_autoptr(GArray) samples = samples_in(pair, true, kind);
    return samples ? estimate_times(pair.results, pair.workload, samples, CONFIDENCE) : NO_ESTIMATE;
}

static double effect_of(const struct dependence *dependence)
{
    return fmax(dependence->busy / dependence->quiet, dependence->quiet / dependence->busy);
}

static int greatest_first(const void *left, const void *right)
{
    return compare_numbers(&(double){effect_of(right)}, &(double){effect_of(left)});
}

GArray *dependences_of(const struct results *results)
{
    GArray *dependences = g_array_new(FALSE, FALSE, sizeof(struct dependence));
    FOR_EACH (const struct row, row, results->rows) {
        if (row->metric->ratio_of != TIME_METRIC || !row->samples ||
            !knows_quiet_rounds(results, row->workload))
            continue;
        g_autoptr(GArray) subjects = results_subjects(results, row->workload);
        struct pair pair = {results, row->workload, row->subject, row->subject};
        if (!baseline_find(&pair, subjects, baseline_parse(results, row->metric->versus)))
            continue;
        const struct estimate quiet = ratio_in(pair, QUIET_ROUNDS),
                              busy = ratio_in(pair, BUSY_ROUNDS);
        const struct dependence dependence = {row, quiet.value, busy.value};
        if ((quiet.high < busy.low || busy.high < quiet.low) &&
            effect_of(&dependence) > LEAST_EFFECT)
            g_array_append_val(dependences, dependence);
    }
    g_array_sort(dependences, greatest_first);
    return dependences;
}
