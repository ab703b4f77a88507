/* A worker's answers under --serve. */
#include "tests/bench/client.h"

#include <sched.h>

#define OPEN "{\"op\": \"open\", \"protocol\": 1, \"workload\": \"zipf\", \"seed\": 1, "

static double value_of(struct outcome outcome, const char *name)
{
    const json_t *value = json_object_get(metric_of(outcome, name), "value");
    if (!json_is_number(value))
        fail_msg("%s is empty: %s", name, outcome.output);
    return json_number_value(value);
}

static const char *note_of(struct outcome outcome, const char *name)
{
    return json_string_value(json_object_get(metric_of(outcome, name), "note"));
}

static void taskset_is_obeyed(void **state)
{
    (void)state;
    const int cpu = sched_getcpu();
    const char *const script = "echo '" OPEN "\"layout\": 1, \"cpu\": %d}' | "
                               "taskset -c %d $BUILD/" FLOOR " --serve";
    struct outcome outcome = shell("taskset -c %d $BUILD/" FLOOR " --describe", cpu);
    const json_t *machine = json_object_get(outcome.last_line, "machine");
    assert_true(json_equal(json_object_get(machine, "cpus"), json_pack("[i]", cpu)));
    assert_true(json_equal(json_object_get(machine, "cpu"), json_integer(cpu)));

    outcome = shell(script, cpu, cpu);
    assert_true(json_equal(json_object_get(outcome.last_line, "cpu"), json_integer(cpu)));
    outcome = shell(script, cpu ^ 1, cpu);
    assert_int_equal(outcome.status, 2);
    g_autofree char *refusal = g_strdup_printf("CPU %d is not among", cpu ^ 1);
    assert_contains(outcome.output, refusal);

    g_autofree char *alone = g_strdup_printf("taskset -c %d", cpu);
    assert_contains(ask(alone, FLOOR, "threads-2", SLICE).output, "needs 2 CPUs, and has 1");
}

/* From the runtime's first page to the module's, by the loader's account. */
static int64_t distance_to_module(int layout)
{
    const struct outcome outcome =
        shell("echo '" OPEN "\"layout\": %d}' | LD_DEBUG=files $BUILD/" HASH " --serve", layout);
    int64_t bases[2] = {0};
    const char *const files[] = {"libobjc.so.4 [0];  generating", "lookup.so [0];  generating"};
    for (size_t index = 0; index < 2; index++) {
        assert_contains(outcome.errors, files[index]);
        const char *base = strstr(strstr(outcome.errors, files[index]), "base: ");
        bases[index] = g_ascii_strtoll(base + strlen("base: "), NULL, 16);
    }
    return bases[1] - bases[0];
}

static void layout_moves_the_sites(void **state)
{
    (void)state;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int layout = 1; layout <= 8; layout++)
        g_hash_table_add(seen, (void *)distance_to_module(layout));
    assert_in_range(g_hash_table_size(seen), 6, 8);
}

static struct outcome ask_in_layout(int layout, const char *operation)
{
    return shell("printf '%%s\\n' '" OPEN "\"layout\": %d}' '{\"op\": \"%s\"}' | "
                 "$BUILD/workers/pic/inline-shared --serve",
                 layout, operation);
}

/* A checksum is made of the numbers of the bodies, and so of their addresses. */
static void layout_moves_the_methods_and_keeps_the_work(void **state)
{
    (void)state;
    assert_false(json_equal(json_object_get(ask_in_layout(1, "slice").last_line, "checksum"),
                            json_object_get(ask_in_layout(2, "slice").last_line, "checksum")));
    const struct outcome census = ask_in_layout(1, "census");
    assert_true(value_of(census, "misses") > 0);
    assert_true(json_equal(census.last_line, ask_in_layout(2, "census").last_line));
    const struct outcome weighed = ask_in_layout(1, "memory");
    assert_true(value_of(weighed, "memory") > value_of(census, "bytes"));
    assert_true(json_equal(weighed.last_line, ask_in_layout(2, "memory").last_line));
}

static void only_a_back_end_has_bytes_and_misses(void **state)
{
    (void)state;
    const char *const request = "{\"op\": \"census\"}";
    const struct outcome peer = ask("", "workers/gcc/lookup-shared", "zipf", request);
    assert_null(strstr(json_dumps(peer.last_line, 0), "\"name\": \"bytes\""));
    assert_true(json_is_null(json_object_get(metric_of(peer, "misses"), "value")));
    assert_true(json_is_null(
        json_object_get(metric_of(ask("", FLOOR, "zipf", request), "bytes"), "value")));
}

/* The second has 64 times the classes and methods to build, and the same hit. */
static void simulated_counts_leave_out_set_up(void **state)
{
    (void)state;
    const char *const request = "{\"op\": \"simulate\"}";
    const double shallow = value_of(ask("", HASH, "depth-1", request), "instructions");
    assert_true(shallow == value_of(ask("", HASH, "depth-64", request), "instructions"));
    assert_true(shallow > value_of(ask("", FLOOR, "depth-1", request), "instructions") + 5);

    const struct outcome bare = ask("PATH=/nowhere", FLOOR, "depth-1", request);
    assert_true(json_is_null(json_object_get(metric_of(bare, "instructions"), "value")));
    assert_contains(note_of(bare, "instructions"), "valgrind");
}

/* The tunable stands for a CPU on which glibc picks other routines. */
static void simulated_counts_do_not_depend_on_glibcs_choice(void **state)
{
    (void)state;
    const char *const request = "{\"op\": \"simulate\"}";
    const char *const older = "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-ERMS";
    assert_true(value_of(ask("", HASH, "cold", request), "instructions") ==
                value_of(ask(older, HASH, "cold", request), "instructions"));
}

static void a_counter_has_a_value_or_a_reason(void **state)
{
    (void)state;
    const struct outcome outcome = ask("", HASH, "monomorphic", "{\"op\": \"count\"}");
    if (*note_of(outcome, "instructions"))
        assert_true(json_is_null(json_object_get(metric_of(outcome, "instructions"), "value")));
    else
        assert_in_range(value_of(outcome, "instructions"), 10, 60);
}

static void the_wrong_library_is_refused(void **state)
{
    (void)state;
    static const char *const workers[] = {HASH, "workers/gcc/lookup-shared"};
    for (size_t index = 0; index < G_N_ELEMENTS(workers); index++) {
        const struct outcome outcome =
            ask("LD_PRELOAD=$BUILD/lib/pic/libobjc.so.4", workers[index], "nil", SLICE);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.output, "LD_PRELOAD");
    }
}

static void benchmark_variables_do_not_reach_a_slice(void **state)
{
    (void)state;
    const struct outcome outcome = ask("BENCHMARK_FILTER=nothing", FLOOR, "zipf", SLICE);
    assert_true(json_integer_value(json_object_get(outcome.last_line, "nanoseconds")) > 0);
}

static void bad_requests_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"no-such.trace", SLICE, "no-such.trace"},
        {"nil", "{\"op\": \"dance\"}", "'dance' is unknown"},
        {"nil", "{\"op\": \"open\"}", "first request"},
        {"nil", "{\"op\": \"count\", \"counters\": [\"cylces\"]}", "counter 'cylces' is unknown"},
        {"nil", "{\"op\"", "error"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        const struct outcome outcome = ask("", FLOOR, cases[index][0], cases[index][1]);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.output, cases[index][2]);
    }
    assert_contains(
        shell("echo '{\"op\": \"open\", \"protocol\": 0}' | $BUILD/" FLOOR " --serve").output,
        "speaks protocol 1, not 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taskset_is_obeyed),
        cmocka_unit_test(layout_moves_the_sites),
        cmocka_unit_test(layout_moves_the_methods_and_keeps_the_work),
        cmocka_unit_test(only_a_back_end_has_bytes_and_misses),
        cmocka_unit_test(simulated_counts_leave_out_set_up),
        cmocka_unit_test(simulated_counts_do_not_depend_on_glibcs_choice),
        cmocka_unit_test(a_counter_has_a_value_or_a_reason),
        cmocka_unit_test(the_wrong_library_is_refused),
        cmocka_unit_test(benchmark_variables_do_not_reach_a_slice),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
