/* Warm windows hide misses and changes, so only the whole trace from cold stands for a run. */
#include "cli/analysis/worth.h"

#include "cli/analysis/statistics.h"
#include "cli/base/format.h"

bool logged_run_find(struct logged_run *run, const struct results *results, const char *workload)
{
    const json_t *machine = results_machine(results, workload), *given = machine;
    const char *name = json_text(machine, "name"), *place = *name ? format_text("@%s", name) : "";
    FOR_EACH_JSON (other, json_object_get(machine, "other_vms"))
        if (workload == format_text("%s" COLD_SUFFIX "%s",
                                    json_text(json_object_get(other, "vm"), "trace"), place))
            given = other;
    const json_t *vm = json_object_get(given, "vm");
    const char *trace = json_text(vm, "trace");
    *run = (struct logged_run){results,
                               format_text("%s%s", trace, place),
                               format_text("%s" COLD_SUFFIX "%s", trace, place),
                               json_number_value(json_object_get(vm, "seconds")),
                               vm,
                               json_object_get(given, "tuning")};
    return run->seconds > 0 && run->cold == workload;
}

double logged_lookups(const struct logged_run *run, struct subject_id subject)
{
    return results_estimate(run->results, run->trace, subject, metric_named("sends")).value;
}

struct estimate saving_per_send(const struct logged_run *run, struct subject_id chosen,
                                struct subject_id other)
{
    const struct row *ours = results_find(run->results, run->cold, chosen, TIME_METRIC);
    const struct row *theirs = results_find(run->results, run->cold, other, TIME_METRIC);
    if (!ours || !theirs)
        return NO_ESTIMATE;
    g_autoptr(GArray) savings = samples_new();
    for (uint32_t set = 0; ours->samples && set < ours->samples->len; set++)
        sample_put(savings, set, sample_at(theirs->samples, set) - sample_at(ours->samples, set));
    return estimate_median((const void *)savings->data, savings->len, USUAL_CONFIDENCE);
}

struct estimate saving_percent(const struct logged_run *run, struct subject_id chosen,
                               struct subject_id other)
{
    const struct estimate saving = saving_per_send(run, chosen, other);
    const double scale = 100 * logged_lookups(run, chosen) / (run->seconds * 1e9);
    return (struct estimate){saving.value * scale, saving.low * scale, saving.high * scale};
}
