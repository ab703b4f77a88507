/* The statistics against values worked out by hand or printed in tables of the sign test. */
#include "cli/analysis/precision.h"
#include "cli/analysis/statistics.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

static void assert_estimate(struct estimate estimate, double value, double low, double high)
{
    assert_true(fabs(estimate.value - value) < 1e-12);
    assert_true(fabs(estimate.low - low) < 1e-12);
    assert_true(fabs(estimate.high - high) < 1e-12);
}

static void medians_of_odd_even_and_no_samples(void **state G_GNUC_UNUSED)
{
    assert_true(median((const double[]){9, 1, 4}, 3) == 4);
    assert_true(median((const double[]){9, 1, 4, 2}, 4) == 3);
    assert_true(isnan(median(NULL, 0)));
}

static void ranks_match_the_tables(void **state G_GNUC_UNUSED)
{
    static const struct {
        size_t count, at_95, at_99;
    } table[] = {{5, 0, 0},  {6, 1, 0},   {8, 1, 1},     {9, 2, 1},       {10, 2, 1},
                 {20, 6, 4}, {30, 10, 8}, {100, 40, 37}, {1000, 469, 459}};
    for (size_t index = 0; index < G_N_ELEMENTS(table); index++) {
        assert_int_equal(sign_test_rank(table[index].count, 0.95), table[index].at_95);
        assert_int_equal(sign_test_rank(table[index].count, 0.99), table[index].at_99);
    }
    /* 2^-10000 underflows; the normal approximation gives 5000 - 1.96 * 50. */
    assert_int_equal(sign_test_rank(10000, 0.95), 4902);
}

static void a_corrected_table_needs_more_samples(void **state G_GNUC_UNUSED)
{
    assert_int_equal(sign_test_minimum(1 - 0.05), 6);
    assert_int_equal(sign_test_minimum(1 - 0.05 / 20), 10);
    assert_int_equal(sign_test_minimum(1 - 0.05 / 100), 12);
    assert_int_equal(sign_test_minimum(1 - 0.05 / 500), 15);
}

static void one_stray_in_ten_moves_nothing(void **state G_GNUC_UNUSED)
{
    const double values[] = {7, 3, 1000, 5, 1, 9, 2, 8, 4, 6};
    assert_estimate(estimate_median(values, 10, 0.95), 5.5, 2, 9);
    assert_true(isnan(estimate_median(values, 5, 0.95).low));
}

static void ratios_are_centred_on_logarithms(void **state G_GNUC_UNUSED)
{
    const double ratios[] = {0.25, 0.5, 1, 4, 8, 32};
    const double inverses[] = {4, 2, 1, 0.25, 0.125, 0.03125};
    assert_estimate(estimate_ratio(ratios, 6, 0.95), 2, 0.25, 32);
    assert_estimate(estimate_ratio(inverses, 6, 0.95), 0.5, 0.03125, 4);
}

static struct estimate mean_of(const struct series *series, size_t count)
{
    struct estimate estimates[4];
    for (size_t index = 0; index < count; index++)
        estimates[index] = estimate_ratio(series[index].values, series[index].count, 0.95);
    return estimate_geometric_mean(estimates, series, count);
}

static void a_mean_of_steady_series_is_exact(void **state G_GNUC_UNUSED)
{
    const double twos[] = {2, 2, 2, 2, 2, 2};
    const double eights[] = {8, 8, NAN, 8, 8, 8, 8, 8};
    assert_estimate(mean_of((struct series[]){{twos, 6}, {eights, 8}}, 2), 4, 4, 4);
    const struct estimate short_one = mean_of((struct series[]){{twos, 3}, {eights, 8}}, 2);
    assert_true(fabs(short_one.value - 4) < 1e-12 && isnan(short_one.low));
}

/* Four series whose true medians have a geometric mean of 1. Part of each set's error is the same
 * in all of them. Returns how many of 1,000 intervals hold the truth. */
static unsigned coverage_of_means(double shared, double own, double widest)
{
    enum { SERIES = 4, SETS = 20 };
    static const double truths[SERIES] = {0.5, 2, 4, 0.25};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    unsigned covered = 0;
    for (unsigned trial = 0; trial < 1000; trial++) {
        double values[SERIES][SETS];
        struct series series[SERIES];
        for (size_t set = 0; set < SETS; set++) {
            const double moment = shared * g_rand_double_range(random, -1, 1);
            for (size_t index = 0; index < SERIES; index++) {
                values[index][set] =
                    truths[index] * exp(moment + own * g_rand_double_range(random, -1, 1));
                series[index] = (struct series){values[index], SETS - 2 * index};
            }
        }
        const struct estimate mean = mean_of(series, SERIES);
        covered += mean.low <= 1 && 1 <= mean.high;
        assert_true(mean.high / mean.low < widest);
    }
    return covered;
}

static void a_mean_s_interval_covers_the_truth(void **state G_GNUC_UNUSED)
{
    assert_in_range(coverage_of_means(0, 0.1, 1.12), 930, 999);
    assert_in_range(coverage_of_means(0.1, 0.02, 1.2), 930, 999);
}

/* A table of Wilcoxon's test gives the greatest sum that is significant, which is one less. */
static void signed_ranks_match_the_tables(void **state G_GNUC_UNUSED)
{
    static const struct {
        size_t count, at_95, at_99;
    } table[] = {{5, 0, 0}, {6, 1, 0}, {10, 9, 4}, {20, 53, 38}, {30, 138, 110}, {50, 435, 374}};
    for (size_t index = 0; index < G_N_ELEMENTS(table); index++) {
        assert_int_equal(signed_rank_bound(table[index].count, 0.95), table[index].at_95);
        assert_int_equal(signed_rank_bound(table[index].count, 0.99), table[index].at_99);
    }
    assert_in_range(signed_rank_bound(100, 0.95), 1955, 1956);
}

static void the_centre_is_the_median_of_all_means_of_two(void **state G_GNUC_UNUSED)
{
    enum { MOST = 70 };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t count = 6; count <= MOST; count++) {
        double ratios[MOST], means[MOST * (MOST + 1) / 2];
        size_t sums = 0;
        for (size_t first = 0; first < count; first++) {
            ratios[first] = g_rand_int_range(random, 1, 40) / 10.0;
            for (size_t second = 0; second <= first; second++)
                means[sums++] = sqrt(ratios[first] * ratios[second]);
        }
        qsort(means, sums, sizeof *means, compare_numbers);
        const size_t bound = signed_rank_bound(count, 0.95);
        assert_estimate(estimate_centre(ratios, count, 0.95),
                        sqrt(means[(sums - 1) / 2] * means[sums / 2]), means[bound - 1],
                        means[sums - bound]);
    }
}

/* Each set is off by a normal error, and one in twenty by five times as much. */
static void stopping_at_a_precision_keeps_the_coverage(void **state G_GNUC_UNUSED)
{
    enum { TRIALS = 500 };
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int percent = 1; percent <= 7; percent += 2) {
        unsigned covered = 0;
        for (unsigned trial = 0; trial < TRIALS; trial++) {
            double ratios[1000];
            struct estimate ratio = NO_ESTIMATE;
            for (uint32_t sets = 0, wanted;
                 (wanted = sets_for_precision(sets, reach_percent(ratio), 2)) > sets;) {
                for (; sets < wanted; sets++) {
                    const double normal = sqrt(-2 * log(1 - g_rand_double(random))) *
                                          cos(2 * G_PI * g_rand_double(random));
                    ratios[sets] =
                        exp(normal * percent / 100 * (g_rand_int_range(random, 0, 20) ? 1 : 5));
                }
                ratio = estimate_centre(ratios, sets, 0.95);
            }
            assert_true(reach_percent(ratio) <= 2);
            covered += ratio.low <= 1 && 1 <= ratio.high;
        }
        assert_in_range(covered, TRIALS * 92 / 100, TRIALS - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(medians_of_odd_even_and_no_samples),
        cmocka_unit_test(ranks_match_the_tables),
        cmocka_unit_test(a_corrected_table_needs_more_samples),
        cmocka_unit_test(one_stray_in_ten_moves_nothing),
        cmocka_unit_test(ratios_are_centred_on_logarithms),
        cmocka_unit_test(signed_ranks_match_the_tables),
        cmocka_unit_test(the_centre_is_the_median_of_all_means_of_two),
        cmocka_unit_test(stopping_at_a_precision_keeps_the_coverage),
        cmocka_unit_test(a_mean_of_steady_series_is_exact),
        cmocka_unit_test(a_mean_s_interval_covers_the_truth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
