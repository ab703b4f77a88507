/* What a worker loads: the workloads, with their sites and bodies, and one runtime's adapter. */
#ifndef BENCH_WORKLOADS_MODULE_H
#define BENCH_WORKLOADS_MODULE_H

#include "bench/workloads/workload.h"

struct sendlab_description;
struct sendlab_counts;
struct sendlab_patch_report;

/* One for each file in peers/. */
struct adapter {
    uint32_t features;
    /* A function of the runtime, as the sites see it, by which to tell which library is loaded. */
    void (*landmark)(void);
    /* Our back ends only. */
    const struct sendlab_description *(*describe)(void);
    struct sendlab_counts (*read_counts)(void);
    /* Called where no send is under way, so that no design's tables are held back for threads. */
    void (*quiesce)(void);
    /* Those that patch call sites only. */
    struct sendlab_patch_report (*read_patching)(void);
};

extern const struct adapter adapter;

struct module {
    const struct adapter *adapter;
    const struct workload *const *workloads;
    const struct workload *const *workloads_end;
    const struct workload *replay;
    void (*draw_keys)(uint32_t seed);
};

extern const struct module bench_module __attribute__((visibility("default")));

#endif
