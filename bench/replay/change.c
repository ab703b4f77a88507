/* Turns a trace's changes into the runtime's. */
#include "bench/replay/replica.h"
#include "bench/workloads/module.h"

enum { STAND_IN = BODY_COUNT / 2 };

/* GCC's root metaclass does not inherit from its class. The loader gives it copies, and so do we.
 */
static Class copy_holder(const struct replica *replica, const struct trace_change *change)
{
    const uint32_t cls = trace_class_of(change->side), meta = trace_side(cls, true);
    const bool inherited = sendlab_adapter.root_metaclass_is_apart &&
                           replica->trace->superclasses[cls] == TRACE_NONE &&
                           trace_model_find(replica->model, meta, change->selector).depth == 1;
    return inherited ? replica->sides[meta] : Nil;
}

struct class_change replica_plan_change(const struct replica *replica,
                                        const struct trace_change *change, bool is_repeated)
{
    Class side = replica->sides[change->side];
    Class cls = replica->sides[trace_side(trace_class_of(change->side), false)];
    if (change->selector == TRACE_REKEY)
        return (struct class_change){.make = replica->models_a_vm ? change_set_key : NULL,
                                     .side = cls,
                                     .key = replica->trace->class_keys[change->body]};
    if (!trace_sets_method(change))
        return change_invalidating(change->selector, change->selector == TRACE_FLUSH ? side : cls);
    uint32_t *body = trace_model_method(replica->model, change);
    *body = is_repeated ? *body ^ STAND_IN : (replica->first_body + change->body) % BODY_COUNT;
    replica->versions[change->selector]++;
    return (struct class_change){.make = is_repeated ? change_replace_method : change_set_method,
                                 .side = side,
                                 .copy_holder = copy_holder(replica, change),
                                 .selector = replica->selectors[change->selector],
                                 .imp = body_imp(*body)};
}

void replica_change(const struct replica *replica, const struct trace_change *change)
{
    const struct class_change planned = replica_plan_change(replica, change, false);
    change_make(&planned);
    if (bench_module.quiesce)
        bench_module.quiesce();
}
