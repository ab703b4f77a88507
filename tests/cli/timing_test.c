/* The sampler, on a pretend machine whose speed is known. This program is its own worker: it is
 * linked into a tree of its own under the names `1` and `3`, which are its nanoseconds a send. */
#include "cli/analysis/rows.h"
#include "cli/base/output.h"
#include "cli/build/subjects.h"
#include "cli/measure/plan.h"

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

enum { FAST, SLOW, EMPTY, SUBJECTS };
static struct subject subjects[SUBJECTS];

static struct results *run_sampler(struct sampler sampler)
{
    static const struct backend backends[] = {{.target = "1"}, {.target = "3"}, {.target = "0"}};
    static struct workload_entry workload = {.facts = {.name = "any", .kind = "", .hash = ""},
                                             .argument = "any"};
    const char *root = stage_folder(NULL);
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *turns = g_build_filename(root, "turns", NULL);
    write_file(turns, "", -1);
    g_setenv("TURNS", turns, TRUE);

    struct batch *batch = batch_new(&workload);
    for (size_t index = 0; index < SUBJECTS; index++) {
        subjects[index] =
            (struct subject){.id = {g_intern_string(backends[index].target), LOOKUP_PATH},
                             .root = root,
                             .backend = &backends[index]};
        const char *program = subject_worker(&subjects[index], 0);
        g_autofree char *folder = g_path_get_dirname(program);
        g_mkdir_with_parents(folder, 0700);
        assert_int_equal(symlink(self, program), 0);
        batch_enter(batch, &subjects[index], index == FAST);
    }
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(batch_free);
    g_ptr_array_add(batches, batch);
    sampler.results = results_new();
    sampler.schedule.rounds = ROUNDS;
    sampler.most_sets = sampler.most_sets ? sampler.most_sets : SETS;
    sampler_run(&sampler, batches);
    return sampler.results;
}

static struct results *run_sets(uint64_t seed)
{
    return run_sampler((struct sampler){.schedule = {.seed = seed, .slice_nanoseconds = 1000000}});
}

static GArray *ratios_of(const struct results *results, size_t subject, size_t baseline)
{
    return paired_samples(
        (struct pair){results, "any", subjects[subject].id, subjects[baseline].id});
}

static void assert_thrice_as_slow(const struct results *results)
{
    g_autoptr(GArray) ratios = ratios_of(results, SLOW, FAST);
    for (uint32_t set = 1; set <= SETS; set++)
        assert_true(fabs(sample_at(ratios, set) - 3) < 1e-3);
}

static void drift_cancels_in_a_ratio(void **state G_GNUC_UNUSED)
{
    struct results *results = run_sets(1);
    g_autoptr(GArray) times = time_samples(results, "any", subjects[SLOW].id);
    assert_true(sample_at(times, SETS) > 4 * sample_at(times, 1));
    assert_thrice_as_slow(results);
    results_free(results);
}

static void the_seed_decides_the_order(void **state G_GNUC_UNUSED)
{
    results_free(run_sets(1));
    g_autofree char *first = read_turns();
    results_free(run_sets(1));
    g_autofree char *again = read_turns();
    results_free(run_sets(2));
    g_autofree char *other = read_turns();
    assert_string_equal(first, again);
    assert_string_not_equal(first, other);
    assert_true(g_regex_match_simple("^(1331|3113){6}$", first, 0, 0));
}

static void a_subject_that_cannot_run_is_empty(void **state G_GNUC_UNUSED)
{
    struct results *results = run_sets(1);
    const GPtrArray *sets = results_sets(results, "any");
    g_autoptr(GArray) ratios = ratios_of(results, FAST, EMPTY);
    assert_string_equal(set_measurement(sets->pdata[0], subjects[EMPTY].id)->empty,
                        "it has no resolver");
    assert_string_equal(set_measurement(sets->pdata[0], subjects[FAST].id)->empty, "");
    assert_null(set_measurement(sets->pdata[1], subjects[EMPTY].id));
    assert_int_equal(ratios->len, 0);
    results_free(results);
}

/* The allowance is 4,800 ns a set. In the first two rounds `1` takes about 2,300 and `3` 6,900. */
static void a_slow_subject_sits_out_and_stays_paired(void **state G_GNUC_UNUSED)
{
    struct results *results = run_sampler((struct sampler){.schedule = {.slice_nanoseconds = 600}});
    g_autofree char *turns = read_turns();
    assert_true(g_regex_match_simple("^(1331|3113)11(1331|3113)", turns, 0, 0));
    assert_thrice_as_slow(results);
    results_free(results);
}

static uint32_t two_for_the_slow(const struct sampler *sampler G_GNUC_UNUSED,
                                 const struct batch *batch G_GNUC_UNUSED,
                                 const struct member *member)
{
    return member->subject == &subjects[SLOW] ? 2 : 1;
}

static uint32_t two_for_the_fast(const struct sampler *sampler, const struct batch *batch,
                                 const struct member *member)
{
    return 3 - two_for_the_slow(sampler, batch, member);
}

static void only_a_baseline_plays_on_for_the_sake_of_others(void **state G_GNUC_UNUSED)
{
    const struct schedule schedule = {.slice_nanoseconds = 1000000};
    results_free(
        run_sampler((struct sampler){.schedule = schedule, .sets_wanted = two_for_the_slow}));
    g_autofree char *both = read_turns();
    assert_true(g_regex_match_simple("^(1331|3113){4}$", both, 0, 0));
    results_free(
        run_sampler((struct sampler){.schedule = schedule, .sets_wanted = two_for_the_fast}));
    g_autofree char *one = read_turns();
    assert_true(g_regex_match_simple("^(1331|3113){2}1111$", one, 0, 0));
}

static void hurry_the_fast(const struct sampler *sampler G_GNUC_UNUSED, const GPtrArray *batches)
{
    struct member *fast = ((const struct batch *)batches->pdata[0])->members->pdata[FAST];
    fast->is_urgent = fast->sets == 0;
}

static void others_wait_for_the_urgent(void **state G_GNUC_UNUSED)
{
    results_free(run_sampler(
        (struct sampler){.schedule = {.slice_nanoseconds = 1000000}, .review = hurry_the_fast}));
    g_autofree char *turns = read_turns();
    assert_true(g_regex_match_simple("^1111(1331|3113){4}$", turns, 0, 0));
}

/* The first subject leads the path. Of the others, one is level with it, one behind and one
 * hopeless. The sibling reads 1 in the first set, and `reading` in the rest. Returns how many sets
 * the one that is behind should have. */
static uint32_t assert_urgent(const char *name, const char *kind, uint32_t sets, double reading,
                              const char *expected)
{
    static const double times[] = {1, 1.01, 1.5, 5};
    struct subject rivals[G_N_ELEMENTS(times)];
    struct workload_entry workload = {.facts = {.name = name, .kind = kind}};
    struct batch *batch = batch_new(&workload);
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(batch_free);
    g_ptr_array_add(batches, batch);
    for (size_t index = 0; index < G_N_ELEMENTS(times); index++) {
        rivals[index] = (struct subject){.id = {g_intern_string(&"abcd"[index]), LOOKUP_PATH}};
        batch_enter(batch, &rivals[index], index == 0);
    }
    struct results *results = results_new();
    for (uint32_t number = 1; number <= sets; number++) {
        struct process_set *set = set_new(name, number);
        g_array_append_vals(set->sibling, &(double){number == 1 ? 1 : reading}, 1);
        size_t index = 0;
        FOR_EACH (struct member, member, batch->members) {
            const double time = times[index++];
            g_array_append_val(set_add_measurement(set, member->subject->id)->times, time);
            member->sets = number;
            member->wanted = 2 * sets;
        }
        results_add_set(results, set);
    }
    g_autoptr(GArray) baselines = g_array_new(FALSE, FALSE, sizeof(struct baseline));
    const struct baseline first = {.backend = rivals[0].id.backend};
    g_array_append_val(baselines, first);
    const struct sampler sampler = {.results = results, .context = &(struct aim){baselines, 2}};
    aim_review(&sampler, batches);
    FOR_EACH (const struct member, member, batch->members)
        assert_int_equal(member->is_urgent, *expected++ == 'y');
    const uint32_t wanted = aim_sets_wanted(&sampler, batch, batch->members->pdata[2]);
    results_free(results);
    return wanted;
}

static void contenders_on_traces_and_close_contests_go_first(void **state G_GNUC_UNUSED)
{
    assert_urgent("any", "trace", 8, 1, "yyyn");
    assert_urgent("any", "", 8, 1, "yynn");
    assert_urgent("trace-ours-any", "trace", 8, 1, "yynn");
}

static void a_row_waits_for_a_quiet_core(void **state G_GNUC_UNUSED)
{
    assert_int_equal(assert_urgent("trace-ours-any", "trace", 100, 1, "nnnn"), 100);
    assert_int_equal(assert_urgent("trace-ours-any", "trace", 100, 2, "yyyn"), 125);
    assert_int_equal(assert_urgent("any", "", 100, 2, "nnnn"), 125);
}

static void a_deadline_that_has_passed_leaves_one_set(void **state G_GNUC_UNUSED)
{
    struct results *results =
        run_sampler((struct sampler){.schedule = {.slice_nanoseconds = 1000000}, .deadline = 1});
    assert_int_equal(results_sets(results, "any")->len, 1);
    results_free(results);
}

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "--serve"))
        return serve(argv[0]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drift_cancels_in_a_ratio),
        cmocka_unit_test(the_seed_decides_the_order),
        cmocka_unit_test(a_subject_that_cannot_run_is_empty),
        cmocka_unit_test(only_a_baseline_plays_on_for_the_sake_of_others),
        cmocka_unit_test(others_wait_for_the_urgent),
        cmocka_unit_test(contenders_on_traces_and_close_contests_go_first),
        cmocka_unit_test(a_row_waits_for_a_quiet_core),
        cmocka_unit_test(a_deadline_that_has_passed_leaves_one_set),
        cmocka_unit_test(a_slow_subject_sits_out_and_stays_paired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
