/* The prediction knows only sends. Start-up, class lookup and the caches that the rest of the
 * program evicts are what make a measurement differ from it. */
#include "cli/analysis/rows.h"

#include "cli/base/format.h"

#include <math.h>

/* `whole` is the program's CPU time on GCC's runtime. */
static void predict(struct results *results, const struct row *whole)
{
    const char *trace = format_text("trace-%s", whole->workload + strlen(SHIPPED_PROGRAM));
    const double sends =
        results_estimate(results, trace, whole->subject, metric_named("sends")).value;
    const double nanoseconds = results_estimate(results, trace, whole->subject, TIME_METRIC).value;
    /* Each send changes as a replayed one does, and nothing else changes. */
    const double share = nanoseconds * sends / (whole->figure.value * 1e6);
    for (guint index = 0, count = results->rows->len; !isnan(share) && index < count; index++) {
        struct row row = *(const struct row *)results->rows->pdata[index];
        if (row.workload != whole->workload || row.metric != metric_usual_ratio(whole->metric))
            continue;
        const struct row *replay = results_find(results, trace, row.subject,
                                                metric_versus(TIME_METRIC, whole->subject.backend));
        if (!replay)
            continue;
        row.metric = PREDICTED_METRIC;
        row.figure.value = 1 + (replay->figure.value - 1) * share;
        row.figure.low = 1 + (replay->figure.low - 1) * share;
        row.figure.high = 1 + (replay->figure.high - 1) * share;
        row.note = isnan(replay->figure.value) ? replay->note
                                               : format_text("from %s, %.0f sends", trace, sends);
        row.samples = NULL;
        results_add_row(results, row);
    }
}

void add_predicted_rows(struct results *results)
{
    for (guint index = 0, count = results->rows->len; index < count; index++) {
        const struct row *row = results->rows->pdata[index];
        if (g_str_has_prefix(row->workload, SHIPPED_PROGRAM) && row->metric == CPU_TIME_METRIC &&
            g_str_equal(row->subject.backend, row->metric->usual_baseline))
            predict(results, row);
    }
}
