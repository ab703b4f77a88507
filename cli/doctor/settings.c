/* What makes the measuring CPU's speed vary. */
#include "cli/base/format.h"
#include "cli/doctor/checks.h"

#define CPUS "sys/devices/system/cpu/"

static void check_frequency(GArray *diagnoses, const char *root, int cpu)
{
    const char *file = format_text(CPUS "cpu%d/cpufreq/scaling_governor", cpu);
    const char *governor = read_setting(root, file);
    const char *cure = format_text("echo performance | sudo tee /%s", file);
    if (*governor)
        diagnose(diagnoses, "governor", g_str_equal(governor, "performance") ? NULL : cure, "%s",
                 governor);
    else
        diagnose(diagnoses, "governor", NULL, "none: this kernel does not set the frequency");

    const char *const boosting = "on, so speed follows temperature and load";
    if (g_str_equal(read_setting(root, CPUS "intel_pstate/no_turbo"), "0"))
        diagnose(diagnoses, "boost", "echo 1 | sudo tee /" CPUS "intel_pstate/no_turbo", "%s",
                 boosting);
    else if (g_str_equal(read_setting(root, CPUS "cpufreq/boost"), "1"))
        diagnose(diagnoses, "boost", "echo 0 | sudo tee /" CPUS "cpufreq/boost", "%s", boosting);
}

/* The kernel's list, since the worker's leaves out CPUs that this process may not use. */
static void check_sibling(GArray *diagnoses, const char *root, int cpu)
{
    const char *core =
        read_setting(root, format_text(CPUS "cpu%d/topology/thread_siblings_list", cpu));
    if (strpbrk(core, ",-"))
        diagnose(diagnoses, "SMT",
                 "keep the rest idle, or: echo off | sudo tee /" CPUS "smt/control",
                 "CPUs %s share one core's caches and predictors", core);
    else
        diagnose(diagnoses, "SMT", NULL, "no sibling is visible");
}

static void check_quota(GArray *diagnoses, const char *root)
{
    const char *quota = read_setting(root, "sys/fs/cgroup/cpu.max");
    if (g_ascii_isdigit(*quota))
        diagnose(diagnoses, "quota", "limit the container with --cpuset-cpus, and not --cpus",
                 "cpu.max is %s, so the kernel may stop a worker in mid-slice", quota);
}

void check_settings(GArray *diagnoses, const json_t *catalogue, const char *root)
{
    const json_t *machine = json_object_get(catalogue, "machine");
    const int cpu = (int)json_integer_value(json_object_get(machine, "cpu"));
    check_frequency(diagnoses, root, cpu);
    check_sibling(diagnoses, root, cpu);
    if (json_is_true(json_object_get(machine, "hybrid")))
        diagnose(diagnoses, "cores", "for the thread workloads, keep to one kind with taskset -c",
                 "hybrid; CPU %d is of the fastest kind", cpu);
    else
        diagnose(diagnoses, "cores", NULL, "all of one kind");
    if (json_is_true(json_object_get(machine, "virtual")))
        diagnose(diagnoses, "host", "report ratios, and take times from bare metal",
                 "a virtual machine, whose cores and caches others may share");
    check_quota(diagnoses, root);
    if (g_str_equal(read_setting(root, "proc/sys/kernel/randomize_va_space"), "0"))
        diagnose(diagnoses, "addresses", "sudo sysctl kernel.randomize_va_space=2",
                 "not randomised, so every process set has the runtime in one place");
}
