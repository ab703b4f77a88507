/* The rules behind a verdict, against values worked out by hand and against simulated tables. */
#include "cli/gate/verdict.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static enum verdict on(double low, double high)
{
    return verdict_on_time((struct estimate){sqrt(low * high), low, high}, 2, 6);
}

static void an_interval_must_lie_wholly_past_the_least_effect(void **state G_GNUC_UNUSED)
{
    assert_int_equal(on(1.021, 1.5), VERDICT_SLOWER);
    assert_int_equal(on(1.019, 1.059), VERDICT_INCONCLUSIVE);
    assert_int_equal(on(1.019, 1.061), VERDICT_TOO_NOISY);
    assert_int_equal(on(1.01, 1.019), VERDICT_SAME);
    assert_int_equal(on(0.981, 1.019), VERDICT_SAME);
    assert_int_equal(on(0.979, 1), VERDICT_INCONCLUSIVE);
    assert_int_equal(on(0.5, 0.98), VERDICT_FASTER);
    assert_int_equal(on(NAN, NAN), VERDICT_TOO_NOISY);
}

static void a_stored_interval_widens_with_the_table(void **state G_GNUC_UNUSED)
{
    const struct estimate before = {1, exp(-0.03), exp(0.03)};
    const struct estimate after = {2, 2 * exp(-0.04), 2 * exp(0.04)};
    const struct estimate alone = unpaired_ratio(before, after, 1);
    assert_true(alone.value == 2);
    assert_true(fabs(log(alone.low / 2) + 0.07) < 1e-9);
    /* The normal deviates for 0.05 and 0.0005 in two tails; the reaches make a 3-4-5 triangle. */
    const struct estimate among_100 = unpaired_ratio(before, after, 100);
    assert_true(fabs(log(among_100.high / 2) - 0.05 * 3.480756 / 1.959964) < 1e-6);
    assert_true(isnan(unpaired_ratio(before, (struct estimate){2, NAN, NAN}, 1).low));
}

enum { TABLES = 200, ROWS = 100 };

/* Each set is off by up to 20%, in either direction alike. */
static void draw(GRand *random, double *ratios, size_t count)
{
    for (size_t index = 0; index < count; index++)
        ratios[index] = exp(g_rand_double_range(random, -0.2, 0.2));
}

/* With no least effect to hide behind, and looking as often as the gate does. */
static unsigned tables_with_an_alarm(double confidence)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    unsigned alarms = 0;
    for (unsigned table = 0; table < TABLES; table++) {
        bool alarm = false;
        for (unsigned row = 0; row < ROWS; row++) {
            double ratios[LEAST_SETS << (LOOKS - 1)];
            draw(random, ratios, G_N_ELEMENTS(ratios));
            for (size_t sets = LEAST_SETS; sets <= G_N_ELEMENTS(ratios); sets *= 2)
                alarm |= verdict_on_time(estimate_ratio(ratios, sets, confidence), 0, 100) !=
                         VERDICT_INCONCLUSIVE;
        }
        alarms += alarm;
    }
    return alarms;
}

static void the_correction_holds_over_rows_and_looks(void **state G_GNUC_UNUSED)
{
    assert_in_range(tables_with_an_alarm(paired_confidence(ROWS)), 0, TABLES / 20);
    assert_in_range(tables_with_an_alarm(USUAL_CONFIDENCE), TABLES * 99 / 100, TABLES);
}

static void two_stray_sets_hide_no_regression(void **state G_GNUC_UNUSED)
{
    double ratios[LEAST_SETS] = {0.5, 0.9};
    for (size_t index = 2; index < LEAST_SETS; index++)
        ratios[index] = 1.05;
    assert_int_equal(
        verdict_on_time(estimate_ratio(ratios, LEAST_SETS, paired_confidence(13)), 2, 6),
        VERDICT_SLOWER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interval_must_lie_wholly_past_the_least_effect),
        cmocka_unit_test(a_stored_interval_widens_with_the_table),
        cmocka_unit_test(the_correction_holds_over_rows_and_looks),
        cmocka_unit_test(two_stray_sets_hide_no_regression),
    };
    cmocka_set_message_output(CM_OUTPUT_TAP);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
