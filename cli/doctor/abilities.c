/* The counters, tools and peers that this machine has. */
#include "cli/base/format.h"
#include "cli/build/backends.h"
#include "cli/doctor/checks.h"
#include "cli/model/results.h"

static const char *cure_for_counters(const char *reason, const json_t *machine)
{
    if (strstr(reason, "perf_event_paranoid"))
        return "sudo sysctl kernel.perf_event_paranoid=2";
    if (strstr(reason, "seccomp"))
        return "start the container with --cap-add PERFMON, or run outside it";
    if (strstr(reason, "did not run"))
        return "stop other profilers, and: sudo sysctl kernel.nmi_watchdog=0";
    if (strstr(reason, "miscounts"))
        return "use bare metal, or another hypervisor";
    if (json_is_true(json_object_get(machine, "virtual")))
        return "use bare metal, or give the VM a PMU (QEMU: -cpu host,pmu=on)";
    return "use a kernel with CONFIG_PERF_EVENTS and a driver for this CPU's PMU";
}

static void check_counters(GArray *diagnoses, const json_t *catalogue, const char *root)
{
    const json_t *counters = json_object_get(catalogue, "counters");
    g_autoptr(GString) working = g_string_new("");
    g_autoptr(GString) lacking = g_string_new("");
    FOR_EACH_JSON (counter, counters) {
        GString *list = *json_text(counter, "unavailable") ? lacking : working;
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", json_text(counter, "name"));
    }
    const char *reason = json_text(json_named(counters, "cycles"), "unavailable");
    const char *paranoia = read_setting(root, "proc/sys/kernel/perf_event_paranoid");
    if (*reason)
        diagnose(diagnoses, "PMU", cure_for_counters(reason, json_object_get(catalogue, "machine")),
                 "%s (perf_event_paranoid is %s)", reason, *paranoia ? paranoia : "absent");
    else if (lacking->len)
        diagnose(diagnoses, "PMU", "give --counters this CPU's own events, by libpfm4's names",
                 "works, but without %s", lacking->str);
    else
        diagnose(diagnoses, "PMU", NULL, "works");
    if (working->len)
        diagnose(diagnoses, "counters", NULL, "%s", working->str);
}

static void check_program(GArray *diagnoses, const char *name, const char *use, const char *cure)
{
    g_autofree char *found = g_find_program_in_path(name);
    diagnose(diagnoses, name, found ? NULL : cure, "%s%s", found ? "" : "absent, so no ", use);
}

static void check_peers(GArray *diagnoses)
{
    FOR_EACH_PEER (peer) {
        const char *absence = peer_absence(peer->name);
        diagnose(diagnoses, peer->name,
                 absence ? format_text("%s; see docs/your-runtime.md", absence) : NULL, "%s",
                 absence ? "absent, so no rows for this peer" : peer->summary);
    }
}

void check_abilities(GArray *diagnoses, const json_t *catalogue, const char *root)
{
    const json_t *machine = json_object_get(catalogue, "machine");
    const size_t cpus = json_array_size(json_object_get(machine, "cpus"));
    diagnose(diagnoses, "CPU", NULL, "%s (%s); measures on CPU %d", json_text(machine, "cpu_model"),
             json_text(machine, "architecture"),
             (int)json_integer_value(json_object_get(machine, "cpu")));
    diagnose(diagnoses, "threads", cpus > 1 ? NULL : "allow more CPUs (taskset, cpuset)",
             "workloads of up to %zu at once", cpus);
    check_counters(diagnoses, catalogue, root);
    check_program(diagnoses, "valgrind", "exact instruction counts without a PMU",
                  "sudo apt-get install valgrind");
    check_program(diagnoses, "gnuplot", "plots", "sudo apt-get install gnuplot-nox");
    check_peers(diagnoses);
}
