/* The counters, tools and peers that this machine has. */
#include "bench/counters/event.h"
#include "cli/base/format.h"
#include "cli/build/backends.h"
#include "cli/doctor/checks.h"
#include "cli/model/results.h"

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
        diagnose(diagnoses, "PMU",
                 cure_for_counters(reason, json_is_true(json_object_get(
                                               json_object_get(catalogue, "machine"), "virtual"))),
                 "%s (perf_event_paranoid is %s)", reason, *paranoia ? paranoia : "absent");
    else if (lacking->len)
        diagnose(diagnoses, "PMU",
                 "give --counters this CPU's own events, as raw codes from its manual",
                 "works, but without %s", lacking->str);
    else
        diagnose(diagnoses, "PMU", NULL, "works");
    if (working->len)
        diagnose(diagnoses, "counters", NULL, "%s", working->str);
}

static void check_program(GArray *diagnoses, const char *name, const char *use, const char *package)
{
    g_autofree char *found = g_find_program_in_path(name);
    g_autofree char *apt = g_find_program_in_path("apt-get");
    const char *cure =
        apt ? format_text("sudo apt-get install %s", package) : format_text("install %s", name);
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
    check_program(diagnoses, "valgrind", "exact instruction counts without a PMU", "valgrind");
    check_program(diagnoses, "gnuplot", "plots", "gnuplot-nox");
    check_peers(diagnoses);
}
