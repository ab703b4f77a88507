/* Order statistics, and means of them. */
#include "cli/analysis/statistics.h"

#include "cli/base/lists.h"

#include <stdlib.h>

double *sorted_copy(const double *values, size_t *count)
{
    double *sorted = g_new(double, *count + 1);
    size_t kept = 0;
    for (size_t index = 0; index < *count; index++)
        if (!isnan(values[index]))
            sorted[kept++] = values[index];
    qsort(sorted, kept, sizeof *sorted, compare_numbers);
    *count = kept;
    return sorted;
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
    g_autofree double *sorted = sorted_copy(values, &count);
    if (count == 0)
        return NO_ESTIMATE;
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

double normal_deviate(double tails)
{
    double low = 0;
    double high = 40;
    while (high - low > 1e-9) {
        const double middle = (low + high) / 2;
        *(erfc(middle / M_SQRT2) > tails ? &low : &high) = middle;
    }
    return low;
}

size_t signed_rank_bound(size_t count, double confidence)
{
    /* Beyond this the normal curve is close, and in the far tails it errs on the safe side. */
    enum { MOST_EXACT = 50 };
    const size_t sums = count * (count + 1) / 2;
    if (count > MOST_EXACT) {
        const double spread = sqrt((double)sums * (double)(2 * count + 1) / 12);
        return (size_t)fmax(0, (double)sums / 2 - normal_deviate(1 - confidence) * spread + 0.5);
    }
    /* The chance of each sum of ranks, when each rank is in it or not as a coin falls. */
    double chances[MOST_EXACT * (MOST_EXACT + 1) / 2 + 1] = {1};
    for (size_t rank = 1; rank <= count; rank++)
        for (size_t sum = rank * (rank + 1) / 2 + 1; sum-- > 0;)
            chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
    size_t bound = 0;
    for (double tail = chances[0]; 2 * tail <= (1 - confidence) * (1 + 1e-9) && bound < sums / 2;)
        tail += chances[++bound];
    return bound;
}

/* The k-th least mean of two values, counted from 1. There are too many to list, so it bisects. */
static double mean_of_rank(const double *sorted, size_t count, size_t rank)
{
    enum { HALVINGS = 52 };
    double low = sorted[0], high = sorted[count - 1];
    for (int step = 0; step < HALVINGS; step++) {
        const double middle = (low + high) / 2;
        size_t within = 0;
        for (size_t first = 0, end = count; first < end; first++) {
            while (end > first && sorted[first] + sorted[end - 1] > 2 * middle)
                end--;
            within += end - first;
        }
        *(within >= rank ? &high : &low) = middle;
    }
    return high;
}

struct estimate estimate_centre(const double *ratios, size_t count, double confidence)
{
    g_autofree double *logs = sorted_copy(ratios, &count);
    if (count == 0)
        return NO_ESTIMATE;
    for (size_t index = 0; index < count; index++)
        logs[index] = log(logs[index]);
    const size_t sums = count * (count + 1) / 2, bound = signed_rank_bound(count, confidence);
    const double centre =
        (mean_of_rank(logs, count, (sums + 1) / 2) + mean_of_rank(logs, count, sums / 2 + 1)) / 2;
    if (bound == 0)
        return (struct estimate){exp(centre), NAN, NAN};
    return (struct estimate){exp(centre), exp(mean_of_rank(logs, count, bound)),
                             exp(mean_of_rank(logs, count, sums + 1 - bound))};
}

/* Each value's rank, less the middle one, scaled so that the squares add up to 1; 0 in a gap. The
 * products of two series' scores add up to the correlation of their estimates. */
static double *rank_scores(struct series series, size_t length)
{
    double *scores = g_new0(double, length);
    double squares = 0;
    for (size_t index = 0; index < series.count; index++) {
        for (size_t other = 0; other < series.count; other++)
            scores[index] += (series.values[index] > series.values[other]) -
                             (series.values[index] < series.values[other]);
        squares += scores[index] * scores[index];
    }
    for (size_t index = 0; squares > 0 && index < length; index++)
        scores[index] /= sqrt(squares);
    return scores;
}

/* Errors add as the correlations say, and never to less than if they were independent. */
static double joint_reach(const double *reaches, const struct series *series, size_t count)
{
    size_t length = 1;
    for (size_t index = 0; index < count; index++)
        length = MAX(length, series[index].count);
    g_autofree double *in_set = g_new0(double, length);
    double independent = 0, together = 0;
    for (size_t index = 0; index < count; index++) {
        g_autofree double *scores = rank_scores(series[index], length);
        for (size_t set = 0; set < length; set++)
            in_set[set] += reaches[index] * scores[set];
        independent += reaches[index] * reaches[index];
    }
    for (size_t set = 0; set < length; set++)
        together += in_set[set] * in_set[set];
    return sqrt(together > independent ? together : independent);
}

struct estimate estimate_geometric_mean(const struct estimate *estimates,
                                        const struct series *series, size_t count)
{
    g_autofree double *below = g_new0(double, count), *above = g_new0(double, count);
    double logarithm = 0;
    for (size_t index = 0; index < count; index++) {
        logarithm += log(estimates[index].value) / (double)count;
        below[index] = log(estimates[index].value / estimates[index].low) / (double)count;
        above[index] = log(estimates[index].high / estimates[index].value) / (double)count;
    }
    return (struct estimate){exp(logarithm), exp(logarithm - joint_reach(below, series, count)),
                             exp(logarithm + joint_reach(above, series, count))};
}

bool is_on_front(struct cost cost, const GArray *others)
{
    FOR_EACH_ELEMENT (const struct cost, other, others)
        if (other->memory <= cost.memory && other->time <= cost.time &&
            (other->memory < cost.memory || other->time < cost.time))
            return false;
    return !isunordered(cost.memory, cost.time);
}
