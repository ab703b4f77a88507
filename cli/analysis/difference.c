/* Sets two subjects' counts side by side, and weighs what differs. */
#include "cli/analysis/difference.h"

static const double LEAST_WEIGHT = 0.1;

static const struct weighed_count {
    const char *metric, *what;
    double weight;
} counts[] = {
    {"site_hits", "sends answered at the site", SITE_HIT_WEIGHT},
    {"probe_steps", "entries examined", PROBE_STEP_WEIGHT},
    {"misses", "misses from a cold start", MISS_WEIGHT},
    {"branch_misses", "branch misses", BRANCH_MISS_WEIGHT},
    {"l1_misses", "L1 misses", CACHE_MISS_WEIGHT},
    {"data_cache_misses", "data-cache misses", CACHE_MISS_WEIGHT},
    {"instructions", "instructions", 1},
};

double per_send(const struct results *results, const char *workload, struct subject_id subject,
                const char *metric)
{
    const struct row *row = results_find(results, workload, subject, metric_named(metric));
    if (!row)
        return NAN;
    /* A probe that never says SENDLAB_STEP has not examined nothing. */
    if (g_str_equal(metric, "probe_steps") && !(row->figure.value > 0))
        return NAN;
    return g_str_has_suffix(row->unit, "/send")
               ? row->figure.value
               : row->figure.value /
                     results_estimate(results, workload, subject, metric_named("sends")).value;
}

struct difference largest_difference(const struct results *results, const char *workload,
                                     const struct subject_id subjects[2])
{
    struct difference largest = {0};
    double heaviest = LEAST_WEIGHT;
    for (const struct weighed_count *each = counts; each < counts + G_N_ELEMENTS(counts); each++) {
        const double first = per_send(results, workload, subjects[0], each->metric);
        const double second = per_send(results, workload, subjects[1], each->metric);
        if (!(fabs(first - second) * each->weight > heaviest))
            continue;
        heaviest = fabs(first - second) * each->weight;
        largest = (struct difference){
            each->what,
            {first, second},
            results_find(results, workload, subjects[0], metric_named(each->metric))->source};
    }
    return largest;
}
