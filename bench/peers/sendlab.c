/* The adapter for every back end of ours. */
#include "bench/workloads/module.h"

#include <objc/message.h>
#include <sendlab/inspect.h>
#include <sendlab/patching.h>

#pragma weak sendlab_patch_report

const struct adapter adapter = {
    .features = FEATURE_RESOLVER | FEATURE_FORWARDING | FEATURE_CATEGORIES,
    .landmark = (void (*)(void))objc_msg_lookup,
    .describe = sendlab_describe,
    .read_counts = sendlab_read_counts,
    .quiesce = sendlab_quiesce,
    .read_patching = sendlab_patch_report,
};
