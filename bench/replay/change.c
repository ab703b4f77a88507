/* Makes a trace's changes in the runtime. */
#include "bench/replay/recorded.h"
#include "bench/replay/replica.h"
#include "bench/workloads/module.h"

void replica_replace(Class side, SEL selector, IMP imp)
{
    SENDLAB_REPLACE_METHOD(side, selector, imp);
}

/* GCC's root metaclass does not inherit from its class. The loader gives it copies, and so do we.
 */
Class replica_copy_holder(const struct replica *replica, const struct trace_change *change)
{
    const uint32_t cls = trace_class_of(change->side), meta = trace_side(cls, true);
    const bool inherited = sendlab_adapter.root_metaclass_is_apart &&
                           replica->trace->superclasses[cls] == TRACE_NONE &&
                           trace_model_find(replica->model, meta, change->selector).depth == 1;
    return inherited ? replica->sides[meta] : Nil;
}

static void add_or_replace(Class side, SEL selector, IMP imp)
{
    if (!class_addMethod(side, selector, imp, BODY_TYPES))
        replica_replace(side, selector, imp);
}

static void set_method(const struct replica *replica, const struct trace_change *change)
{
    const uint32_t body = (replica->first_body + change->body) % BODY_COUNT;
    *trace_model_method(replica->model, change) = body;
    SEL selector = replica->selectors[change->selector];
    add_or_replace(replica->sides[change->side], selector, body_imp(body));
    Class holder = replica_copy_holder(replica, change);
    if (holder)
        add_or_replace(holder, selector, body_imp(body));
}

void replica_change(const struct replica *replica, const struct trace_change *change)
{
    if (trace_sets_method(change)) {
        set_method(replica, change);
    } else {
        const struct class_notice notice = notice_of_change(replica->trace, replica->sides, change);
        notice_give(&notice);
    }
    if (bench_module.quiesce)
        bench_module.quiesce();
}
