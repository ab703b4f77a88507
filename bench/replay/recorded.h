/* What a VM's log adds to a trace: its own keys, and changes that leave every method as it is. */
#pragma once

#include "bench/sites/bodies.h"
#include "recording/format/model.h"

/* Whether the subject is a back end with `recorded_keys`. */
bool subject_models_a_vm(void);

/* For such a subject. Registers the selectors under the trace's keys, or says why it cannot. */
bool recorded_define_selectors(const struct trace *trace, SEL *selectors, GError **error);
/* Likewise, once the classes are defined: gives them their keys, and failed lookups their method.
 */
void recorded_complete_classes(const struct trace *trace, const struct trace_model *model,
                               const Class *sides, const SEL *selectors);

/* A flush, a free or a new key. It does not refer to the trace. */
struct class_notice {
    uint32_t kind; /* TRACE_FLUSH, TRACE_FREE or TRACE_REKEY. */
    Class side;
    uint64_t key;
};

struct class_notice notice_of_change(const struct trace *trace, const Class *sides,
                                     const struct trace_change *change);
void notice_give(const struct class_notice *notice);
