/* Only our own back ends have <sendlab/replay.h>. */
#include "bench/replay/recorded.h"

#include "bench/workloads/module.h"

#include <inttypes.h>
#include <sendlab/backend.h>
#include <sendlab/replay.h>

#pragma weak sendlab_register_with_key
#pragma weak sendlab_set_class_key
#pragma weak sendlab_missing_method

bool subject_is_back_end(void)
{
#ifdef BENCH_ADAPTER
    return false;
#else
    return bench_module.describe != NULL;
#endif
}

bool subject_models_a_vm(void)
{
    return subject_is_back_end() && bench_module.describe()->recorded_keys;
}

bool recorded_define_selectors(const struct trace *trace, SEL *selectors, GError **error)
{
    for (uint32_t selector = 0; selector < trace->selector_count; selector++) {
        const char *recorded = trace->selector_names[selector];
        const uint64_t key = trace->selector_keys[selector];
        g_autofree char *name = g_strdup_printf("%" PRIu32 "~%s", selector, recorded);
        selectors[selector] = sendlab_register_with_key(name, key);
        if (!key)
            return TRACE_REFUSE(
                error,
                "the selector '%s' has the key 0, which to a back end means every "
                "selector; add 1 to each key in the log, and subtract it in the model",
                recorded);
        if (!selectors[selector])
            return TRACE_REFUSE(error,
                                "the selector '%s' shares the key %#" PRIx64 " with another, and a "
                                "back end tells them apart by key alone",
                                recorded, key);
    }
    return true;
}

static Class root_of(const struct trace *trace, const Class *sides, uint32_t side)
{
    uint32_t cls = trace_class_of(side);
    while (trace->superclasses[cls] != TRACE_NONE)
        cls = trace->superclasses[cls];
    return sides[trace_side(cls, false)];
}

/* A failure is a method of the root, which any real one overrides or replaces. So it is probed,
 * filled and invalidated as others are, and the runtime needs no second way. */
void recorded_complete_classes(const struct trace *trace, const struct trace_model *model,
                               const Class *sides, const SEL *selectors)
{
    for (const struct trace_step *step = trace->steps; step < trace->steps + trace->step_count;
         step++)
        if (step->kind != TRACE_NIL &&
            trace_model_find(model, step->side, step->selector).body == TRACE_NONE)
            class_addMethod(root_of(trace, sides, step->side), selectors[step->selector],
                            SENDLAB_MISSING, BODY_TYPES);
    for (uint32_t cls = 0; cls < trace->class_count; cls++) {
        Class made = sides[trace_side(cls, false)];
        sendlab_set_class_key(made, trace->class_keys ? trace->class_keys[cls] : (uintptr_t)made);
    }
}
