/* The paired ratio of two subjects' times. Every such ratio that sendlab prints comes from here. */
#pragma once

#include "cli/analysis/rounds.h"

/* These return samples, for the caller to free: the subject's time in each set, and its time over
 * the baseline's. They are a quiet core's, if there are rounds enough (rounds.h). */
GArray *time_samples(const struct results *results, const char *workload,
                     struct subject_id subject);
GArray *paired_samples(struct pair pair);

/* What samples of times, or of their ratios, come to. A folder without its sets keeps to the sign
 * test, from which such folders' own rows came. */
struct estimate estimate_times(const struct results *results, const char *workload,
                               const GArray *samples, double confidence);
struct estimate paired_ratio(struct pair pair, double confidence);

/* One half of the sets can choose a winner, and the other measure it. */
enum half { ALL_SETS, ODD_SETS, EVEN_SETS };
/* The paired ratio as a geometric mean. Each of `workloads` starts with its struct workload_facts.
 */
struct estimate paired_mean(const struct results *results, const GPtrArray *workloads,
                            struct subject_id subject, struct subject_id baseline, enum half half);

static inline struct series series_of(const GArray *samples)
{
    return samples ? (struct series){(const void *)samples->data, samples->len}
                   : (struct series){0};
}

/* `time`, or for whole programs `cpu_time`. */
const struct metric *time_metric_of(const struct results *results, const char *workload,
                                    struct subject_id subject);
/* Whether it ran a program that was built for its path, whose time only that path's compare with.
 */
bool is_rebuilt(const struct results *results, const char *workload, struct subject_id subject);
