/* The prediction knows only sends. Between two of our back ends little else differs. Against GCC's
 * runtime, start-up and finding classes by name differ too, and it misses those. */
#include "cli/analysis/rows.h"

#include "cli/base/format.h"

/* program-NAME goes with trace-NAME, and a user's command-NAME with a file NAME.trace too. */
const char *trace_of_program(const struct results *results, const char *program)
{
    const char *stem = strchr(program, '-') ? strchr(program, '-') + 1 : program;
    const char *const names[] = {format_text("trace-%s", stem), g_intern_string(stem)};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++)
        if (is_trace(results_workload(results, names[index])))
            return names[index];
    return NULL;
}

/* `row` is a program's ratio to a baseline. Each send changes as a replayed one does, and nothing
 * else changes. A replay from cold has the misses and changes too, so it is preferred. */
static void predict(struct results *results, struct row row, const char *trace)
{
    const struct baseline parsed = baseline_parse(results, row.metric->versus);
    const struct subject_id baseline = {parsed.backend, row.subject.path};
    const struct metric *ratio = metric_versus(TIME_METRIC, parsed.text);
    const char *cold = format_text("%s" COLD_SUFFIX, trace);
    const struct row *replay = results_find(results, cold, row.subject, ratio);
    replay = replay ? replay : results_find(results, trace, row.subject, ratio);
    if (!replay)
        return;
    const double sends = results_estimate(results, trace, baseline, metric_named("sends")).value;
    const double share =
        sends * results_estimate(results, replay->workload, baseline, TIME_METRIC).value /
        (results_estimate(results, row.workload, baseline, CPU_TIME_METRIC).value * 1e6);
    row.metric = metric_predicted(parsed.text);
    row.figure = (struct estimate){1 + (replay->figure.value - 1) * share,
                                   1 + (replay->figure.low - 1) * share,
                                   1 + (replay->figure.high - 1) * share};
    row.note = isnan(replay->figure.value)
                   ? replay->note
                   : format_text("from %s, %.0f sends", replay->workload, sends);
    row.samples = NULL;
    if (!isnan(share))
        results_add_row(results, row);
}

void add_predicted_rows(struct results *results)
{
    for (guint index = 0, count = results->rows->len; index < count; index++) {
        const struct row row = *(const struct row *)results->rows->pdata[index];
        if (row.metric->ratio_of != CPU_TIME_METRIC || is_mean(row.workload))
            continue;
        const char *trace = trace_of_program(results, row.workload);
        if (trace &&
            (results_backend(results, row.metric->versus) || strchr(row.metric->versus, ':')))
            predict(results, row, trace);
    }
}
