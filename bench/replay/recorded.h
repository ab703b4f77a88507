/* What a VM's log adds to a trace: its own keys, and lookups that fail. */
#pragma once

#include "bench/sites/bodies.h"
#include "recording/format/model.h"

bool subject_is_back_end(void);
/* Whether the subject is a back end with `recorded_keys`. */
bool subject_models_a_vm(void);

/* For such a subject. Registers the selectors under the trace's keys, or says why it cannot. */
bool recorded_define_selectors(const struct trace *trace, SEL *selectors, GError **error);
/* Likewise, once the classes are defined: gives them their keys, and failed lookups their method.
 */
void recorded_complete_classes(const struct trace *trace, const struct trace_model *model,
                               const Class *sides, const SEL *selectors);
