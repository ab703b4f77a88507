/* Order statistics, and a bootstrap for means of medians. */
#include "cli/analysis/statistics.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { RESAMPLES = 2000, BOOTSTRAP_SEED = 1 };

static int compare_doubles(const void *left, const void *right)
{
    const double first = *(const double *)left;
    const double second = *(const double *)right;
    return (first > second) - (first < second);
}

size_t sign_test_rank(size_t count, double confidence)
{
    /* Binomial terms in logarithms, since 2^-count underflows. */
    double log_term = -(double)count * M_LN2;
    double tail = 0;
    size_t rank = 0;
    for (; rank < count / 2; rank++) {
        tail += exp(log_term);
        if (2 * tail > (1 - confidence) * (1 + 1e-9))
            break;
        log_term += log((double)(count - rank) / (double)(rank + 1));
    }
    return rank;
}

size_t sign_test_minimum(double confidence)
{
    g_assert(confidence < 1);
    size_t count = 2;
    while (sign_test_rank(count, confidence) == 0)
        count++;
    return count;
}

struct estimate estimate_median(const double *values, size_t count, double confidence)
{
    if (count == 0)
        return (struct estimate){NAN, NAN, NAN};
    g_autofree double *sorted = g_memdup2(values, count * sizeof *values);
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    const double middle = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    const size_t rank = sign_test_rank(count, confidence);
    if (rank == 0)
        return (struct estimate){middle, NAN, NAN};
    return (struct estimate){middle, sorted[rank - 1], sorted[count - rank]};
}

double median(const double *values, size_t count)
{
    return estimate_median(values, count, 1).value;
}

struct estimate estimate_ratio(const double *ratios, size_t count, double confidence)
{
    g_autofree double *logs = g_new0(double, count);
    for (size_t index = 0; index < count; index++)
        logs[index] = log(ratios[index]);
    const struct estimate estimate = estimate_median(logs, count, confidence);
    return (struct estimate){exp(estimate.value), exp(estimate.low), exp(estimate.high)};
}

static double resampled_log_median(const struct series *series, GRand *random)
{
    g_autofree double *logs = g_new0(double, series->count);
    for (size_t index = 0; index < series->count; index++)
        logs[index] = log(series->values[g_rand_int_range(random, 0, (gint32)series->count)]);
    return median(logs, series->count);
}

struct estimate estimate_geometric_mean(const struct series *series, size_t count,
                                        double confidence)
{
    double log_sum = 0;
    bool bounded = count > 0;
    for (size_t index = 0; index < count; index++) {
        const struct estimate one =
            estimate_ratio(series[index].values, series[index].count, confidence);
        log_sum += log(one.value);
        bounded = bounded && !isnan(one.low);
    }
    const double value = count ? exp(log_sum / (double)count) : (double)NAN;
    if (!bounded)
        return (struct estimate){value, NAN, NAN};

    g_autoptr(GRand) random = g_rand_new_with_seed(BOOTSTRAP_SEED);
    double means[RESAMPLES] = {0};
    for (size_t resample = 0; resample < RESAMPLES; resample++)
        for (size_t index = 0; index < count; index++)
            means[resample] += resampled_log_median(&series[index], random) / (double)count;
    qsort(means, RESAMPLES, sizeof *means, compare_doubles);
    const size_t tail = (size_t)((1 - confidence) / 2 * RESAMPLES);
    return (struct estimate){value, fmin(value, exp(means[tail])),
                             fmax(value, exp(means[RESAMPLES - 1 - tail]))};
}
