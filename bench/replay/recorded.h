/* What a VM's log adds to a trace: its own keys, and changes that leave every method as it is. */
#pragma once

#include "bench/replay/replica.h"

/* Whether the subject is a back end with `recorded_keys`. */
bool subject_models_a_vm(void);

/* For such a subject. Registers the selectors under the trace's keys, or says why it cannot. */
bool recorded_define_selectors(const struct replica *replica, GError **error);
/* Likewise, once the classes are defined: gives them their keys, and failed lookups their method.
 */
void recorded_complete_classes(const struct replica *replica);

/* A flush, a free or a new key. It does not refer to the trace. */
struct class_notice {
    uint32_t kind; /* TRACE_FLUSH, TRACE_FREE or TRACE_REKEY. */
    Class side;
    uint64_t key;
};

struct class_notice notice_of_change(const struct replica *replica,
                                     const struct trace_change *change);
void notice_give(const struct class_notice *notice);
