/* The scheduler, on a pretend machine whose speed is known. This program is its own worker: it is
 * linked into a tree of its own under the names `1` and `3`, which are its nanoseconds a send. */
#include "cli/base/output.h"
#include "cli/measure/measure.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include <cmocka.h>

enum { SETS = 3, ROUNDS = 4 };

static char *read_turns(void)
{
    char *turns = NULL;
    g_file_get_contents(g_getenv("TURNS"), &turns, NULL, NULL);
    return turns;
}

/* Each slice that any worker runs makes the machine 10% slower. */
static int serve(const char *program)
{
    const char name = strrchr(program, '/')[-1];
    for (char line[BUFSIZ]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (name == '0') {
            puts("{\"empty\": \"it has no resolver\"}");
        } else if (strstr(line, "\"slice\"")) {
            g_autofree char *turns = read_turns();
            g_autofree char *longer = g_strdup_printf("%s%c", turns, name);
            write_file(g_getenv("TURNS"), longer, -1);
            printf("{\"sends\": 1000, \"nanoseconds\": %f}\n",
                   1000 * (name - '0') * pow(1.1, (double)strlen(turns)));
        } else {
            puts("{\"hash\": \"pretend\"}");
        }
    }
    return 0;
}

static struct timing *run_schedule(struct schedule schedule)
{
    static const struct backend backends[] = {{.target = "1", .role = ROLE_FLOOR},
                                              {.target = "3", .role = ROLE_CORE},
                                              {.target = "0", .role = ROLE_PEER}};
    static struct subject subjects[G_N_ELEMENTS(backends)];
    static struct workload_entry workload = {.facts = {.name = "any", .hash = ""},
                                             .argument = "any"};
    const char *root = stage_folder(NULL);
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *turns = g_build_filename(root, "turns", NULL);
    write_file(turns, "", -1);
    g_setenv("TURNS", turns, TRUE);

    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (size_t index = 0; index < G_N_ELEMENTS(backends); index++) {
        subjects[index] =
            (struct subject){"pretend", root, &backends[index], "lookup", "shared", "C", "", false};
        g_autofree char *target = subject_target(&subjects[index]);
        g_autofree char *program = g_build_filename(root, target, NULL);
        g_autofree char *folder = g_path_get_dirname(program);
        g_mkdir_with_parents(folder, 0700);
        assert_int_equal(symlink(self, program), 0);
        g_ptr_array_add(list, &subjects[index]);
    }
    schedule.rounds = ROUNDS;
    struct timing *timing = timing_new(list, &workload, &schedule);
    for (unsigned set = 0; set < SETS; set++)
        timing_add_set(timing);
    return timing;
}

static struct timing *run_sets(uint64_t seed)
{
    return run_schedule((struct schedule){.seed = seed, .slice_nanoseconds = 1});
}

static void drift_cancels_in_a_ratio(void **state G_GNUC_UNUSED)
{
    struct timing *timing = run_sets(1);
    g_autoptr(GArray) times = timing_times(timing, 1);
    g_autoptr(GArray) ratios = timing_ratios(timing, 1, 0);
    assert_true(g_array_index(times, double, SETS - 1) > 4 * g_array_index(times, double, 0));
    assert_int_equal(ratios->len, SETS);
    for (guint set = 0; set < SETS; set++)
        assert_true(fabs(g_array_index(ratios, double, set) - 3) < 1e-6);
    timing_free(timing);
}

static void the_seed_decides_the_order(void **state G_GNUC_UNUSED)
{
    timing_free(run_sets(1));
    g_autofree char *first = read_turns();
    timing_free(run_sets(1));
    g_autofree char *again = read_turns();
    timing_free(run_sets(2));
    g_autofree char *other = read_turns();
    assert_string_equal(first, again);
    assert_string_not_equal(first, other);
    assert_true(g_regex_match_simple("^(1331|3113){6}$", first, 0, 0));
}

static void a_subject_that_cannot_run_is_empty(void **state G_GNUC_UNUSED)
{
    struct timing *timing = run_sets(1);
    g_autoptr(GArray) ratios = timing_ratios(timing, 0, 2);
    assert_string_equal(timing_empty(timing, 2), "it has no resolver");
    assert_null(timing_empty(timing, 0));
    assert_int_equal(ratios->len, 0);
    timing_free(timing);
}

static void the_floor_is_the_median_of_its_copies(void **state G_GNUC_UNUSED)
{
    struct timing *timing = run_schedule((struct schedule){.slice_nanoseconds = 1, .floors = 3});
    g_autofree char *turns = read_turns();
    g_autoptr(GArray) times = timing_times(timing, 0);
    assert_int_equal(strlen(turns), SETS * ROUNDS * 4);

    /* The middle floor of each round; then the middle two of the first set's four rounds. */
    double exponent = 0;
    for (size_t turn = 4, floors = 0; turn < 12; turn++)
        if (turns[turn] == '1' && floors++ % 3 == 1)
            exponent += (double)turn / 2;
    assert_true(fabs(g_array_index(times, double, 0) - pow(1.1, exponent)) < 1e-6);
    timing_free(timing);
}

/* The allowance is 4,800 ns a set. In the first two rounds `1` takes about 2,300 and `3` 6,900. */
static void a_slow_subject_sits_out_and_stays_paired(void **state G_GNUC_UNUSED)
{
    struct timing *timing =
        run_schedule((struct schedule){.slice_nanoseconds = 600, .rest_the_slow = true});
    g_autofree char *turns = read_turns();
    g_autoptr(GArray) ratios = timing_ratios(timing, 1, 0);
    assert_true(g_regex_match_simple("^(1331|3113)11(1331|3113)", turns, 0, 0));
    for (guint set = 0; set < SETS; set++)
        assert_true(fabs(g_array_index(ratios, double, set) - 3) < 1e-6);
    timing_free(timing);
}

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "--serve"))
        return serve(argv[0]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drift_cancels_in_a_ratio),
        cmocka_unit_test(the_seed_decides_the_order),
        cmocka_unit_test(a_subject_that_cannot_run_is_empty),
        cmocka_unit_test(the_floor_is_the_median_of_its_copies),
        cmocka_unit_test(a_slow_subject_sits_out_and_stays_paired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
