/* The prediction knows only sends. Start-up, class lookup and the caches that the rest of the
 * program evicts are what make a measurement differ from it. */
#include "cli/measure/programs.h"

#include "cli/base/command.h"
#include "cli/build/workspace.h"
#include "trace/trace.h"

#include <math.h>

double predicted_ratio(double replay_ratio, double gcc_send_nanoseconds, double sends,
                       double gcc_cpu_milliseconds)
{
    return 1 + (replay_ratio - 1) * gcc_send_nanoseconds * sends / (gcc_cpu_milliseconds * 1e6);
}

static uint32_t count_sends(const char *stem)
{
    g_autofree char *path = g_strdup_printf("%s/traces/%s.trace", tree_root(), stem);
    g_autoptr(GError) error = NULL;
    struct trace *trace = trace_load(path, &error);
    if (!trace)
        fail(STATUS_BAD_INPUT, "%s", error->message);
    const uint32_t sends = trace->event_count;
    trace_free(trace);
    return sends;
}

static void predict(struct results *results, const struct row *whole)
{
    const char *stem = whole->workload + strlen(SHIPPED_PREFIX);
    g_autofree char *trace = g_strconcat("trace-", stem, NULL);
    const struct row *send = results_find(results, trace, "gcc", "lookup", "time");
    if (!send || isnan(send->value))
        return;
    const uint32_t sends = count_sends(stem);
    g_autofree char *note = g_strdup_printf("from %s, %u sends", trace, sends);

    for (guint index = 0, count = results->rows->len; index < count; index++) {
        struct row row = *(const struct row *)results->rows->pdata[index];
        if (row.workload != whole->workload || !g_str_equal(row.metric, "cpu_time_vs_gcc"))
            continue;
        const struct row *replay =
            results_find(results, trace, row.backend, row.path, "time_vs_gcc");
        if (!replay)
            continue;
        row.metric = "predicted_vs_gcc";
        row.value = predicted_ratio(replay->value, send->value, sends, whole->value);
        row.low = predicted_ratio(replay->low, send->value, sends, whole->value);
        row.high = predicted_ratio(replay->high, send->value, sends, whole->value);
        row.note = isnan(replay->value) ? replay->note : note;
        results_add_row(results, row);
    }
}

void programs_predict(struct results *results)
{
    for (guint index = 0, count = results->rows->len; index < count; index++) {
        const struct row *row = results->rows->pdata[index];
        if (g_str_has_prefix(row->workload, SHIPPED_PREFIX) && g_str_equal(row->backend, "gcc") &&
            g_str_equal(row->metric, "cpu_time") && !isnan(row->value))
            predict(results, row);
    }
}
