/* A seeded property: take a pair of runs that passes, damage the new one, and it does not pass. */
#include "cli/gate/verdict.h"

#include "cli/base/format.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { PAIRS = 3000 };
enum damage { DROP, RENAME, EMPTY, SCALE, WIDEN, EMPTY_BOTH, MACHINE, WORKLOAD, DAMAGES, NONE };

static const struct {
    const char *metric, *source;
} kinds[] = {{"time_vs_floor", "clock"},
             {"cpu_time_vs_gcc", "clock"},
             {"misses", "exact"},
             {"instructions", "simulated"},
             {"bytes", "exact"}};

struct harm {
    enum damage damage;
    uint32_t row;
    double factor;
};

static void spoil(struct row *row, struct harm harm)
{
    struct estimate *figure = &row->figure;
    if (harm.damage == RENAME && harm.row % 3 == 0)
        row->workload = "other";
    else if (harm.damage == RENAME && harm.row % 3 == 1)
        row->subject.backend = "other";
    else if (harm.damage == RENAME)
        row->subject.path = INLINE_PATH;
    else if (harm.damage == EMPTY || harm.damage == EMPTY_BOTH)
        *figure = NO_ESTIMATE;
    if (harm.damage == SCALE || harm.damage == WIDEN)
        *figure =
            (struct estimate){figure->value * harm.factor,
                              harm.damage == SCALE ? figure->low * harm.factor : figure->low / 2,
                              figure->high * harm.factor};
}

/* One seed gives one table, whatever the harm. Its first row is a time. */
static struct results *run_of(uint32_t seed, uint32_t rows, struct harm harm)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    struct results *results = results_new();
    json_object_set_new(results->manifest, "machine",
                        json_pack("{ss ss}", "architecture",
                                  harm.damage == MACHINE && harm.row % 2 ? "other" : "x86_64",
                                  "cpu", harm.damage == MACHINE ? "other" : "one"));
    for (uint32_t index = 0; index < rows; index++) {
        const size_t kind = index ? (size_t)g_rand_int_range(random, 0, G_N_ELEMENTS(kinds)) : 0;
        const double value = g_rand_double_range(random, 1, 1000);
        const double reach = kind < 2 ? g_rand_double_range(random, 1, 1.01) : NAN;
        const bool is_hit = index == harm.row;
        struct row row = {.workload = format_text("workload-%u", index),
                          .subject = {"hash", LOOKUP_PATH},
                          .metric = metric_named(kinds[kind].metric),
                          .figure = {value, value / reach, value * reach},
                          .source = kinds[kind].source};
        results_add_workload(results, (struct workload_facts){
                                          .name = row.workload,
                                          .hash = is_hit && harm.damage == WORKLOAD ? "2" : "1"});
        if (is_hit)
            spoil(&row, harm);
        if (!is_hit || harm.damage != DROP)
            results_add_row(results, row);
    }
    return results;
}

static enum status status_of(uint32_t seed, uint32_t rows, struct harm harm, bool is_gate)
{
    static struct settings settings;
    if (!settings.selections)
        settings = settings_read(NULL);
    struct results *base =
        run_of(seed, rows, harm.damage == EMPTY_BOTH ? harm : (struct harm){.damage = NONE});
    struct results *new = run_of(seed, rows, harm);
    struct comparison comparison = {
        .base = base, .new = new, .settings = &settings, .is_gate = is_gate};
    comparison_judge(&comparison);
    const enum status status = comparison_status(&comparison);
    g_array_unref(comparison.judgements);
    results_free(base);
    results_free(new);
    return status;
}

static void no_damaged_pair_passes(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(19);
    for (uint32_t seed = 0; seed < PAIRS; seed++) {
        const uint32_t rows = (uint32_t)g_rand_int_range(random, 1, 30);
        const struct harm harm = {seed % DAMAGES,
                                  (uint32_t)g_rand_int_range(random, 0, (gint32)rows),
                                  exp(g_rand_double_range(random, log(1.061), log(10)))};
        const bool is_gate = g_rand_boolean(random);
        assert_int_equal(status_of(seed, rows, (struct harm){.damage = NONE}, is_gate),
                         STATUS_FINE);
        if (status_of(seed, rows, harm, is_gate) == STATUS_FINE)
            fail_msg("seed %u passed with damage %d to row %u", seed, harm.damage, harm.row);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_damaged_pair_passes)};
    cmocka_set_message_output(CM_OUTPUT_TAP);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
