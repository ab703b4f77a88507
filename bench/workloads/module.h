/* What a worker loads: the workloads, with their sites and bodies, and what its runtime offers. */
#pragma once

#include "bench/workloads/workload.h"

#include <sendlab/adapter.h>
#include <sendlab/inspect.h>
#include <sendlab/patching.h>

struct workload_list {
    const struct workload *const *first;
    const struct workload *const *end;
    const char *contents; /* A digest of a user's file and its headers, or NULL. */
};

extern const struct workload_list workload_list __attribute__((visibility("default")));

struct module {
    const struct sendlab_adapter *adapter;
    bool sends;        /* A peer's path is `send`. */
    uint32_t features; /* But for the resolver, which the adapter tells of. */
    /* A function of the runtime, as the sites see it, by which to tell which library is loaded. */
    void (*landmark)(void);
    /* Our back ends only. */
    const struct sendlab_description *(*describe)(void);
    struct sendlab_counts (*read_counts)(void);
    /* Called where no send is under way, so that no design's tables are held back for threads. */
    void (*quiesce)(void);
    /* Those that patch call sites only. */
    struct sendlab_patch_report (*read_patching)(void);

    const struct workload_list *workloads;
    const char *file; /* The shared object that they are in, if they are a user's. */
    const struct workload *replay;
    void (*draw_keys)(uint32_t seed);
};

extern const struct module bench_module __attribute__((visibility("default")));
