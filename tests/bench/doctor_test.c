/* `sendlab doctor`, on made-up machines and on this one. */
#include "cli/base/output.h"
#include "cli/doctor/checks.h"
#include "tests/bench/client.h"

#define CPUS "sys/devices/system/cpu/"

struct setting {
    const char *file, *text;
};

static GArray *examine(const char *machine, const char *refusal, const struct setting *settings)
{
    const char *root = stage_folder(NULL);
    for (; settings->file; settings++) {
        g_autofree char *path = g_build_filename(root, settings->file, NULL);
        write_file(path, settings->text, -1);
    }
    json_t *catalogue = json_pack("{so s[{ss ss?}]}", "machine", json_loads(machine, 0, NULL),
                                  "counters", "name", "cycles", "unavailable", refusal);
    GArray *diagnoses = g_array_new(FALSE, FALSE, sizeof(struct diagnosis));
    check_abilities(diagnoses, catalogue, root);
    check_settings(diagnoses, catalogue, root);
    return diagnoses;
}

static const char *cure_of(const GArray *diagnoses, const char *topic)
{
    for (guint index = 0; index < diagnoses->len; index++)
        if (g_str_equal(g_array_index(diagnoses, struct diagnosis, index).topic, topic))
            return g_array_index(diagnoses, struct diagnosis, index).cure;
    return NULL;
}

static void each_lack_has_its_cure_and_only_then(void **state)
{
    (void)state;
    g_autoptr(GArray) laptop =
        examine("{\"cpu\": 3, \"cpus\": [3], \"hybrid\": true, \"virtual\": true}",
                "not permitted: lower kernel.perf_event_paranoid",
                (struct setting[]){{CPUS "cpu3/cpufreq/scaling_governor", "powersave\n"},
                                   {CPUS "cpu3/topology/thread_siblings_list", "2-3\n"},
                                   {CPUS "intel_pstate/no_turbo", "0\n"},
                                   {"sys/fs/cgroup/cpu.max", "50000 100000\n"},
                                   {"proc/sys/kernel/randomize_va_space", "0\n"},
                                   {NULL, NULL}});
    g_autoptr(GArray) tuned =
        examine("{\"cpu\": 3, \"cpus\": [2, 3], \"hybrid\": false, \"virtual\": false}", NULL,
                (struct setting[]){{CPUS "cpu3/cpufreq/scaling_governor", "performance\n"},
                                   {CPUS "cpu3/topology/thread_siblings_list", "3\n"},
                                   {CPUS "intel_pstate/no_turbo", "1\n"},
                                   {"sys/fs/cgroup/cpu.max", "max 100000\n"},
                                   {"proc/sys/kernel/randomize_va_space", "2\n"},
                                   {NULL, NULL}});
    static const char *const cures[][2] = {
        {"PMU", "perf_event_paranoid=2"},
        {"threads", "more CPUs"},
        {"governor", "cpu3/cpufreq"},
        {"boost", "echo 1"},
        {"SMT", "smt/control"},
        {"cores", "taskset"},
        {"host", "bare metal"},
        {"quota", "--cpuset-cpus"},
        {"addresses", "randomize_va_space=2"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cures); index++) {
        assert_contains(cure_of(laptop, cures[index][0]), cures[index][1]);
        assert_null(cure_of(tuned, cures[index][0]));
    }
}

static void each_refusal_has_its_own_cure(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"{\"virtual\": true}", "no PMU", "give the VM a PMU"},
        {"{\"virtual\": false}", "no PMU", "CONFIG_PERF_EVENTS"},
        {"{\"virtual\": true}", "allow it in the container's seccomp profile", "PERFMON"},
        {"{\"virtual\": false}", "opened but did not run throughout", "nmi_watchdog"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GArray) found = examine(cases[index][0], cases[index][1], &(struct setting){0});
        assert_contains(cure_of(found, "PMU"), cases[index][2]);
    }
}

static void the_command_measures_noise(void **state)
{
    (void)state;
    const struct outcome outcome = shell("OBJFW_PREFIX= $BUILD/bin/sendlab doctor");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.output, "fix: set OBJFW_PREFIX");
    assert_true(g_regex_match_simple("against itself it was \\d\\.\\d+ \\(\\d\\.\\d+ to \\d",
                                     outcome.output, 0, 0));
    assert_int_equal(shell("$BUILD/bin/sendlab doctor now").status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lack_has_its_cure_and_only_then),
        cmocka_unit_test(each_refusal_has_its_own_cure),
        cmocka_unit_test(the_command_measures_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
