/* Two subjects are paired round by round wherever they ran in one set. Where a folder has only
 * samples, or they ran in different batches, the pairing goes by way of their common baseline. */
#include "cli/analysis/pairing.h"

static GArray *from_sets(struct pair pair, bool is_ratio)
{
    GArray *quiet = samples_in(pair, is_ratio, QUIET_ROUNDS);
    return quiet ? quiet : samples_in(pair, is_ratio, ALL_ROUNDS);
}

GArray *time_samples(const struct results *results, const char *workload, struct subject_id subject)
{
    return from_sets((struct pair){results, workload, subject, subject}, false);
}

const struct metric *time_metric_of(const struct results *results, const char *workload,
                                    struct subject_id subject)
{
    const bool is_whole = results_find(results, workload, subject, CPU_TIME_METRIC) ||
                          results_find(results, workload, subject,
                                       results_usual_ratio(results, workload, CPU_TIME_METRIC)) ||
                          is_program(results_workload(results, workload));
    return is_whole ? CPU_TIME_METRIC : TIME_METRIC;
}

bool is_rebuilt(const struct results *results, const char *workload, struct subject_id subject)
{
    return can_be_rebuilt(workload) && subject.path->compiler &&
           (g_str_equal(subject.backend, CPU_TIME_METRIC->usual_baseline) ||
            !results_has_role(results, subject.backend, ROLE_PEER));
}

static const GArray *stored(struct pair pair, struct subject_id subject,
                            const struct metric *metric)
{
    const struct row *row = results_find(pair.results, pair.workload, subject, metric);
    return row ? row->samples : NULL;
}

/* Ratios to a peer were taken within a round, even where the rounds were not kept. */
static const GArray *stored_to_peer(struct pair pair, const struct metric *time,
                                    struct subject_id subject, struct subject_id peer)
{
    return results_has_role(pair.results, peer.backend, ROLE_PEER)
               ? stored(pair, subject, metric_versus(time, peer.backend))
               : NULL;
}

/* Each linkage has a floor of its own, so between linkages the floors' times come in. */
static double relative_time(struct pair pair, const struct metric *time, struct subject_id subject,
                            uint32_t set)
{
    const struct metric *usual = results_usual_ratio(pair.results, pair.workload, time);
    const double ratio =
        subject.backend == usual->versus ? 1 : sample_at(stored(pair, subject, usual), set);
    if (pair.subject.path->is_static == pair.baseline.path->is_static)
        return ratio;
    const struct subject_id floor = {FLOOR, path_linked(DIRECT_PATH, subject.path->is_static)};
    return ratio * sample_at(stored(pair, floor, time), set);
}

static void add_from_samples(GArray *samples, struct pair pair)
{
    const struct metric *time = time_metric_of(pair.results, pair.workload, pair.subject);
    const GArray *direct = stored_to_peer(pair, time, pair.subject, pair.baseline);
    const GArray *inverse = stored_to_peer(pair, time, pair.baseline, pair.subject);
    const struct metric *usual = results_usual_ratio(pair.results, pair.workload, time);
    const size_t sets = MAX(series_of(stored(pair, pair.subject, usual)).count,
                            series_of(stored(pair, pair.baseline, usual)).count);
    /* Each build of a program has a baseline of its own. */
    const bool spans_builds = time == CPU_TIME_METRIC && pair.subject.path != pair.baseline.path &&
                              (is_rebuilt(pair.results, pair.workload, pair.subject) ||
                               is_rebuilt(pair.results, pair.workload, pair.baseline));
    for (uint32_t set = 0; set < sets; set++) {
        const double ratio = spans_builds ? sample_at(stored(pair, pair.subject, time), set) /
                                                sample_at(stored(pair, pair.baseline, time), set)
                             : direct  ? sample_at(direct, set)
                             : inverse ? 1 / sample_at(inverse, set)
                                       : relative_time(pair, time, pair.subject, set) /
                                             relative_time(pair, time, pair.baseline, set);
        if (isfinite(ratio) && ratio > 0)
            sample_put(samples, set, ratio);
    }
}

GArray *paired_samples(struct pair pair)
{
    GArray *samples = from_sets(pair, true);
    if (!samples->len)
        add_from_samples(samples, pair);
    return samples;
}

struct estimate estimate_times(const struct results *results, const char *workload,
                               const GArray *samples, double confidence)
{
    return (results_sets(results, workload)->len ? estimate_centre : estimate_ratio)(
        (const void *)samples->data, samples->len, confidence);
}

struct estimate paired_ratio(struct pair pair, double confidence)
{
    g_autoptr(GArray) samples = paired_samples(pair);
    return estimate_times(pair.results, pair.workload, samples, confidence);
}

struct estimate paired_mean(const struct results *results, const GPtrArray *workloads,
                            struct subject_id subject, struct subject_id baseline, enum half half)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree struct estimate *estimates = g_new0(struct estimate, workloads->len);
    g_autofree struct series *series = g_new0(struct series, workloads->len);
    FOR_EACH (const struct workload_facts, workload, workloads) {
        GArray *samples = paired_samples((struct pair){results, workload->name, subject, baseline});
        for (uint32_t set = half == EVEN_SETS; half != ALL_SETS && set < samples->len; set += 2)
            sample_put(samples, set, NAN);
        estimates[owned->len] = estimate_times(results, workload->name, samples, USUAL_CONFIDENCE);
        series[owned->len] = series_of(samples);
        g_ptr_array_add(owned, samples);
    }
    return workloads->len == 1 ? *estimates
                               : estimate_geometric_mean(estimates, series, workloads->len);
}
