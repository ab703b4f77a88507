/* Only our own back ends have <sendlab/replay.h>. A peer gets the nearest thing that it can do. */
#include "bench/replay/recorded.h"

#include "bench/workloads/module.h"

#include <inttypes.h>
#include <sendlab/backend.h>
#include <sendlab/replay.h>

#pragma weak sendlab_register_with_key
#pragma weak sendlab_set_class_key
#pragma weak sendlab_flush_class
#pragma weak sendlab_renew_class
#pragma weak sendlab_missing_method

static bool is_back_end(void)
{
#ifdef BENCH_ADAPTER
    return false;
#else
    return bench_module.describe != NULL;
#endif
}

bool subject_models_a_vm(void)
{
    return is_back_end() && bench_module.describe()->recorded_keys;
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

struct class_notice notice_of_change(const struct trace *trace, const Class *sides,
                                     const struct trace_change *change)
{
    const uint32_t kind = change->selector, cls = trace_class_of(change->side);
    return (struct class_notice){kind,
                                 sides[kind == TRACE_FLUSH ? change->side : trace_side(cls, false)],
                                 kind == TRACE_REKEY ? trace->class_keys[change->body] : 0};
}

/* No peer can be asked to flush, and GCC's cannot dispose of a class that was registered. */
static void change_unsent_method(Class side)
{
    static SEL unsent;
    if (!unsent)
        unsent = sel_registerName("unsent");
    if (!class_addMethod(side, unsent, body_imp(0), BODY_TYPES))
        SENDLAB_REPLACE_METHOD(side, unsent, body_imp(0));
}

void notice_give(const struct class_notice *notice)
{
    if (notice->kind == TRACE_REKEY) {
        if (subject_models_a_vm())
            sendlab_set_class_key(notice->side, notice->key);
    } else if (!is_back_end()) {
        change_unsent_method(notice->side);
    } else if (notice->kind == TRACE_FLUSH) {
        sendlab_flush_class(notice->side);
    } else {
        sendlab_renew_class(notice->side);
    }
}
