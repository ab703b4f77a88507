/* One call site that always reaches one method, for each kind of receiver. */
#include <sendlab/workload.h>

/* The method is in the middle of a small class. */
static uint32_t add_among_others(struct plan *plan, Class cls, SEL selector)
{
    plan_fill(plan, cls, 4);
    const uint32_t body = plan_method(plan, cls, selector);
    plan_fill(plan, cls, 4);
    return body;
}

static void create_for_instances(struct trial *trial, enum loop_kind kind, uint32_t instances)
{
    struct plan *plan = plan_new(trial, kind);
    Class cls = new_class(Nil);
    SEL selector = new_selector();
    const uint32_t body = add_among_others(plan, cls, selector);
    while (instances--)
        plan_message(plan, 0, new_object(cls), selector, body);
    plan_finish(plan, PLAN_SENDS);
}

static void create_monomorphic(struct trial *trial)
{
    create_for_instances(trial, LOOP_ONE_SITE, 1);
}

WORKLOAD(monomorphic, .family = "monomorphic", .version = 1, .kind = "single", .default_point = 1,
         .summary = "One site, one class, one method", .favours = "caches at the call site",
         .create = create_monomorphic, .pass = plan_pass);

static void create_chain(struct trial *trial)
{
    create_for_instances(trial, LOOP_CHAIN, LOOP_CHAIN_LINKS);
}

WORKLOAD(chain, .family = "monomorphic-chain", .version = 1, .kind = "single",
         .summary = "Each send's result picks the next receiver",
         .favours = "nobody: a predicted call hides a short lookup", .create = create_chain,
         .pass = plan_pass);

static Class child;
static SEL overridden;

static void create_super(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_SUPER);
    Class parent = new_class(Nil);
    child = new_class(parent);
    overridden = new_selector();
    const uint32_t inherited = add_among_others(plan, parent, overridden);
    add_among_others(plan, child, overridden);
    plan_super(plan, parent);
    plan_message(plan, 0, new_object(child), overridden, inherited);
    plan_finish(plan, PLAN_SENDS);
}

/* A super send comes from a method of the receiver's, and ObjFW relies on that lookup. */
static void look_up_override(struct trial *trial)
{
    (void)trial;
    class_getMethodImplementation(child, overridden);
}

WORKLOAD(super, .family = "super", .version = 1, .kind = "single", .default_point = 1,
         .summary = "A super send past an override",
         .favours = "inlined probes, which build no objc_super", .create = create_super,
         .start = look_up_override, .pass = plan_pass);

static void create_class_method(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_ONE_SITE);
    id cls = (id)new_class(new_class(Nil));
    SEL selector = new_selector();
    plan_message(plan, 0, cls, selector, add_among_others(plan, object_getClass(cls), selector));
    plan_finish(plan, PLAN_SENDS);
}

WORKLOAD(class_method, .family = "class-method", .version = 1, .kind = "single",
         .summary = "A message to a class", .favours = "caches at the call site",
         .create = create_class_method, .pass = plan_pass);

static void create_nil(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_NIL);
    plan_message(plan, 0, nil, new_selector(), 0);
    plan_finish(plan, PLAN_SENDS);
}

WORKLOAD(to_nil, .family = "nil", .version = 1, .kind = "single", .summary = "A message to nil",
         .favours = "messengers, which return without a second call", .create = create_nil,
         .pass = plan_pass);
