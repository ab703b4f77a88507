/* What a worker looks for in a module. */
#include "bench/workloads/module.h"

#include "bench/workloads/keys.h"
#include "bench/workloads/objc_api.h"

/* The floor has none of these, and a peer only its lookup. */
#pragma weak objc_msg_lookup
#pragma weak sendlab_describe
#pragma weak sendlab_read_counts
#pragma weak sendlab_quiesce
#pragma weak sendlab_patch_report

const struct module bench_module = {
    .adapter = &sendlab_adapter,
#ifdef SENDLAB_SENDS
    .sends = true,
    .landmark = (void (*)(void))objc_msgSend,
#else
    .landmark = (void (*)(void))objc_msg_lookup,
#endif
#ifndef BENCH_ADAPTER
    .features = FEATURE_FORWARDING | FEATURE_CATEGORIES,
#endif
    .describe = sendlab_describe,
    .read_counts = sendlab_read_counts,
    .quiesce = sendlab_quiesce,
    .read_patching = sendlab_patch_report,
    .workloads = &workload_list,
    .replay = &replay_workload,
    .draw_keys = keys_draw,
};
