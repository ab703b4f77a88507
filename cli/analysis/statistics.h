/* Medians and their intervals. Timings have long tails, so nothing here assumes a normal curve. */
#pragma once

#include "cli/base/estimate.h"

#include <glib.h>
#include <stdbool.h>

#define USUAL_CONFIDENCE 0.95

/* Everywhere here, a value that is NAN is a gap and is left out. */
struct series {
    const double *values;
    size_t count;
};

/* The values that are there, in order. The caller frees them. */
double *sorted_copy(const double *values, size_t *count);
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

/* The greatest k for which the k-th least and k-th greatest of all means of two samples enclose the
 * centre of a symmetric distribution with at least this confidence, or 0. */
size_t signed_rank_bound(size_t count, double confidence);
/* The median of those means (Hodges and Lehmann's estimate) of the ratios' logarithms, with the
 * interval of Wilcoxon's signed-rank test. It needs about two thirds of the sign test's samples. */
struct estimate estimate_centre(const double *ratios, size_t count, double confidence);
/* How many standard deviations leave this much in the two tails of a normal distribution. */
double normal_deviate(double tails);

/* The geometric mean of `estimates`, each of which was made from one of `series`. Values at one
 * index were taken at one time, and the interval allows for what they share. */
struct estimate estimate_geometric_mean(const struct estimate *estimates,
                                        const struct series *series, size_t count);

/* A point at which less is better on both axes. */
struct cost {
    double memory, time;
};
/* Whether none of `others` is as good on both axes and better on one. A gap is never on the front.
 */
bool is_on_front(struct cost cost, const GArray *others);
