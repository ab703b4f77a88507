/* What a row of results measures. */
#pragma once

#include <stdbool.h>

/* The settings of gate.ini by which a metric can be judged. */
enum threshold {
    NO_THRESHOLD,
    TIME_PERCENT,
    INSTRUCTIONS_PER_SEND,
    MISSES_PERCENT,
    BYTES_PERCENT,
    CEILING_PERCENT, /* The slowdown that a time must rule out. */
    THRESHOLDS
};

/* There is one of these for each name, so equal metrics have equal addresses. */
struct metric {
    const char *name;
    const char *unit; /* Of a time or a ratio. Other figures come with their units. */
    enum threshold threshold;

    /* For a time: what it is set against unless the user says, and the memory that goes with it. */
    const char *usual_baseline, *memory;
    /* For TIME_vs_NAME: the time, and the name. */
    const struct metric *ratio_of;
    const char *versus;
};

#define TIME_METRIC metric_named("time")
#define CPU_TIME_METRIC metric_named("cpu_time")
#define BYTES_METRIC metric_named("bytes")
#define MEMORY_METRIC metric_named("memory")

/* Takes any name: users choose counters, and workers name their own figures. */
const struct metric *metric_named(const char *name);
const struct metric *metric_versus(const struct metric *time, const char *baseline);
const struct metric *metric_predicted(const char *baseline);
/* The ratio of a time to its usual baseline. */
const struct metric *metric_usual_ratio(const struct metric *time);

static inline bool is_time(const struct metric *metric)
{
    return metric->usual_baseline;
}
