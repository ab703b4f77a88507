/* Makes a trace's changes in the runtime. GCC's needs help in two ways to reach the same methods.
 */
#include "bench/replay/stage.h"
#include "bench/workloads/module.h"

#ifdef __GNU_LIBOBJC__

// NOLINTNEXTLINE(bugprone-reserved-identifier): GCC's runtime exports it under this name.
void __objc_update_dispatch_table_for_class(Class cls);

/* GCC's class_replaceMethod searches every method of every class, and then updates only the owner's
 * table, so a subclass may keep the old method. This is what its class_addMethod does instead. */
void stage_replace(Class side, SEL selector, IMP imp)
{
    struct {
        const void *name, *types;
        IMP imp;
    } *method = (void *)class_getInstanceMethod(side, selector);
    method->imp = imp;
    __objc_update_dispatch_table_for_class(side);
}

/* GCC's root metaclass does not inherit from its class. The loader gives it copies, and so do we.
 */
Class stage_copy_holder(const struct stage *stage, const struct trace_change *change)
{
    const uint32_t cls = trace_class_of(change->side), meta = trace_side(cls, true);
    const bool inherited = stage->trace->superclasses[cls] == TRACE_NONE &&
                           trace_model_find(stage->model, meta, change->selector).depth == 1;
    return inherited ? stage->sides[meta] : Nil;
}

#else

void stage_replace(Class side, SEL selector, IMP imp)
{
    class_replaceMethod(side, selector, imp, BODY_TYPES);
}

Class stage_copy_holder(const struct stage *stage, const struct trace_change *change)
{
    (void)stage, (void)change;
    return Nil;
}

#endif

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
    if (adapter.quiesce)
        adapter.quiesce();
}
