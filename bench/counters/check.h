/* Whether the PMU tells the truth. Each check runs on `cpu`, or where the thread is if that is -1.
 */
#ifndef SENDLAB_BENCH_COUNTERS_CHECK_H
#define SENDLAB_BENCH_COUNTERS_CHECK_H

#include <stdbool.h>

/* What it got wrong on a loop whose counts are known, or NULL. */
const char *pmu_fault(int cpu);
/* Whether a loop that misses every cache and predictor moves this counter. */
bool event_can_be_provoked(const char *name, int cpu);

#endif
