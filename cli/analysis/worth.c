/* Warm windows hide misses and changes, so only the whole trace from cold stands for a run. */
#include "cli/analysis/worth.h"

#include "cli/analysis/statistics.h"
#include "cli/base/format.h"

bool logged_run_find(struct logged_run *run, const struct results *results, const char *workload)
{
    const json_t *machine = results_machine(results, workload);
    const json_t *given = json_object_get(machine, "vm");
    const char *trace = json_text(given, "trace"), *name = json_text(machine, "name");
    const char *place = *name ? format_text("@%s", name) : "";
    *run = (struct logged_run){results, format_text("%s%s", trace, place),
                               format_text("%s" COLD_SUFFIX "%s", trace, place),
                               json_number_value(json_object_get(given, "seconds"))};
    return run->seconds > 0 && g_str_equal(run->cold, workload);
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
    const struct estimate saving =
        estimate_median((const void *)savings->data, savings->len, USUAL_CONFIDENCE);
    /* A folder may have lost its samples. */
    return isnan(saving.value)
               ? (struct estimate){theirs->figure.value - ours->figure.value, NAN, NAN}
               : saving;
}

struct estimate saving_percent(const struct logged_run *run, struct subject_id chosen,
                               struct subject_id other)
{
    const struct estimate saving = saving_per_send(run, chosen, other);
    const double scale = 100 * logged_lookups(run, chosen) / (run->seconds * 1e9);
    return (struct estimate){saving.value * scale, saving.low * scale, saving.high * scale};
}
