/* Medians and their intervals. Timings have long tails, so nothing here assumes a normal curve. */
#ifndef SENDLAB_CLI_ANALYSIS_STATISTICS_H
#define SENDLAB_CLI_ANALYSIS_STATISTICS_H

#include "cli/base/estimate.h"

#include <stddef.h>

#define USUAL_CONFIDENCE 0.95

/* Everywhere here, a value that is NAN is a gap and is left out. */
struct series {
    const double *values;
    size_t count;
};

double median(const double *values, size_t count);

/* The greatest k for which the k-th least and k-th greatest of `count` samples enclose the true
 * median with at least this confidence, or 0 if there are too few samples. */
size_t sign_test_rank(size_t count, double confidence);
/* The fewest samples that give an interval at this confidence. */
size_t sign_test_minimum(double confidence);

/* The median and its two-sided sign-test interval. */
struct estimate estimate_median(const double *values, size_t count, double confidence);
/* The same on a logarithmic scale, so that inverting the ratios inverts the estimate. */
struct estimate estimate_ratio(const double *ratios, size_t count, double confidence);

/* The geometric mean of `estimates`, each of which was made from one of `series`. Values at one
 * index were taken at one time, and the interval allows for what they share. */
struct estimate estimate_geometric_mean(const struct estimate *estimates,
                                        const struct series *series, size_t count);

#endif
