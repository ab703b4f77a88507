/* Turns a trace's changes into the runtime's. Only our own back ends have <sendlab/replay.h>, so a
 * peer gets the nearest thing that it can do. */
#include "bench/replay/recorded.h"
#include "bench/replay/replica.h"
#include "bench/workloads/module.h"

#include <sendlab/replay.h>

#pragma weak sendlab_set_class_key
#pragma weak sendlab_flush_class
#pragma weak sendlab_renew_class

enum { STAND_IN = BODY_COUNT / 2 };

/* The side itself must have the method already. */
static void replace_method(const struct class_change *change)
{
    SENDLAB_REPLACE_METHOD(change->side, change->selector, change->imp);
    if (change->copy_holder)
        SENDLAB_REPLACE_METHOD(change->copy_holder, change->selector, change->imp);
}

static void add_or_replace(Class side, SEL selector, IMP imp)
{
    if (!class_addMethod(side, selector, imp, BODY_TYPES))
        SENDLAB_REPLACE_METHOD(side, selector, imp);
}

static void set_method(const struct class_change *change)
{
    add_or_replace(change->side, change->selector, change->imp);
    if (change->copy_holder)
        add_or_replace(change->copy_holder, change->selector, change->imp);
}

static void set_key(const struct class_change *change)
{
    sendlab_set_class_key(change->side, change->key);
}

static void flush(const struct class_change *change)
{
    sendlab_flush_class(change->side);
}

static void renew(const struct class_change *change)
{
    sendlab_renew_class(change->side);
}

/* For TRACE_FLUSH or TRACE_FREE, which leave every method as it is. */
static struct class_change invalidating(uint32_t kind, Class side)
{
    if (subject_is_back_end())
        return (struct class_change){.make = kind == TRACE_FLUSH ? flush : renew, .side = side};
    /* No peer can be asked to flush, and GCC's cannot dispose of a class that was registered. */
    static SEL unsent;
    if (!unsent)
        unsent = sel_registerName("unsent");
    return (struct class_change){
        .make = set_method, .side = side, .selector = unsent, .imp = body_imp(0)};
}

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
        return (struct class_change){.make = replica->models_a_vm ? set_key : NULL,
                                     .side = cls,
                                     .key = replica->trace->class_keys[change->body]};
    if (!trace_sets_method(change))
        return invalidating(change->selector, change->selector == TRACE_FLUSH ? side : cls);
    uint32_t *body = trace_model_method(replica->model, change);
    *body = is_repeated ? *body ^ STAND_IN : (replica->first_body + change->body) % BODY_COUNT;
    replica->versions[change->selector]++;
    return (struct class_change){.make = is_repeated ? replace_method : set_method,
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
