/* Makes a trace's changes in the runtime. */
#include "bench/replay/stage.h"
#include "bench/workloads/module.h"

void stage_replace(Class side, SEL selector, IMP imp)
{
    SENDLAB_REPLACE_METHOD(side, selector, imp);
}

/* GCC's root metaclass does not inherit from its class. The loader gives it copies, and so do we.
 */
Class stage_copy_holder(const struct stage *stage, const struct trace_change *change)
{
    const uint32_t cls = trace_class_of(change->side), meta = trace_side(cls, true);
    const bool inherited = sendlab_adapter.root_metaclass_is_apart &&
                           stage->trace->superclasses[cls] == TRACE_NONE &&
                           trace_model_find(stage->model, meta, change->selector).depth == 1;
    return inherited ? stage->sides[meta] : Nil;
}

static void add_or_replace(Class side, SEL selector, IMP imp)
{
    if (!class_addMethod(side, selector, imp, BODY_TYPES))
        stage_replace(side, selector, imp);
}

void stage_change(const struct stage *stage, const struct trace_change *change)
{
    const uint32_t body = (stage->first_body + change->body) % BODY_COUNT;
    *trace_model_method(stage->model, change) = body;
    SEL selector = stage->selectors[change->selector];
    add_or_replace(stage->sides[change->side], selector, body_imp(body));
    Class holder = stage_copy_holder(stage, change);
    if (holder)
        add_or_replace(holder, selector, body_imp(body));
    if (bench_module.quiesce)
        bench_module.quiesce();
}
