/* The table of metrics. */
#include "cli/model/metric.h"

#include "cli/base/format.h"

#define VERSUS "_vs_"

/* The metrics of which the command must know more than the name. */
static const struct metric metric_table[] = {
    {.name = "time", .unit = "ns", .usual_baseline = "floor", .memory = "memory"},
    {.name = "cpu_time", .unit = "ms", .usual_baseline = "gcc", .memory = "peak_memory"},
    {.name = "instructions", .threshold = INSTRUCTIONS_PER_SEND},
    {.name = "simulated_instructions", .threshold = INSTRUCTIONS_PER_SEND},
    {.name = "misses", .threshold = MISSES_PERCENT},
    {.name = "bytes", .threshold = BYTES_PERCENT},
    {.name = "memory", .threshold = BYTES_PERCENT},
    {0},
};

const struct metric *metric_named(const char *name)
{
    static GData *known;
    struct metric *metric = g_datalist_get_data(&known, name);
    if (metric)
        return metric;
    metric = g_new0(struct metric, 1);
    for (const struct metric *row = metric_table; row->name; row++) {
        const char *prefix = format_text("%s" VERSUS, row->name);
        if (g_str_equal(name, row->name))
            *metric = *row;
        else if (is_time(row) && g_str_has_prefix(name, prefix))
            *metric = (struct metric){.unit = "ratio",
                                      .ratio_of = metric_named(row->name),
                                      .versus = g_intern_string(name + strlen(prefix))};
    }
    metric->name = g_intern_string(name);
    g_datalist_set_data(&known, name, metric);
    return metric;
}

const struct metric *metric_versus(const struct metric *time, const char *baseline)
{
    return metric_named(format_text("%s" VERSUS "%s", time->name, baseline));
}

const struct metric *metric_usual_ratio(const struct metric *time)
{
    return metric_versus(time, time->usual_baseline);
}

const struct metric *metric_predicted(const char *baseline)
{
    return metric_named(format_text("predicted" VERSUS "%s", baseline));
}
