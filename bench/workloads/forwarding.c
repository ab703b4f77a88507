/* Messages that the receiver has no method for. */
#include "bench/scales/scales.h"
#include "bench/workloads/plan.h"

enum { FORWARDED_SENDS = 2048 };

static SEL missing;

/* Marks the checksum as body 0 would, or as body 1 if the answer is wrong. */
static uint64_t ask_about_missing(id self, SEL command, uint64_t checksum)
{
    (void)command;
    return body_result(class_respondsToSelector(object_getClass(self), missing), checksum);
}

static void create_negative(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_ONE_SITE);
    SEL selector = sel_registerName("respondsToSelector:");
    missing = new_selector();
    Class cls = new_class(Nil);
    class_addMethod(cls, selector, AS_IMP(ask_about_missing), BODY_TYPES);
    for (int level = 0; level < 4; level++) {
        cls = new_class(cls);
        plan_fill(plan, cls, 16);
    }
    plan_message(plan, 0, new_object(cls), selector, 0)->known = AS_IMP(ask_about_missing);
    plan_finish(plan, PLAN_SENDS);
}

WORKLOAD(negative, .family = "responds-negative", .version = 1, .kind = "forwarding",
         .summary = "respondsToSelector: for a method that no ancestor has",
         .favours = "full tables, where an empty slot is the answer", .create = create_negative,
         .pass = plan_pass);

/* What the hooks of a proxy read. */
struct proxy {
    Class isa;
    id target;
    id signature;
};

static id give_target(const struct proxy *self, SEL command, SEL selector)
{
    (void)command, (void)selector;
    return self->target;
}

static id give_signature(const struct proxy *self, SEL command, SEL selector)
{
    (void)command, (void)selector;
    return self->signature;
}

static void invoke_on_target(const struct proxy *self, SEL command, id invocation)
{
    (void)command;
    sendlab_invocation_invoke_with_target(invocation, self->target);
}

/* Plans sends to a proxy, and returns its class, which has no hooks yet. */
static Class plan_proxy(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_ONE_SITE);
    SEL selector = new_selector();
    Class target_class = new_class(Nil);
    const uint32_t body = plan_method(plan, target_class, selector);
    Class cls = new_class(Nil);
    struct proxy *proxy = (struct proxy *)class_createInstance(cls, sizeof *proxy);
    if (scales_leave_out)
        scales_leave_out(proxy);
    proxy->target = new_object(target_class);
    proxy->signature = sendlab_signature_with_types(BODY_TYPES, NULL);
    plan_message(plan, 0, (id)proxy, selector, body);
    plan_finish(plan, FORWARDED_SENDS);
    return cls;
}

static void create_fast(struct trial *trial)
{
    Class cls = plan_proxy(trial);
    class_addMethod(cls, sel_registerName("forwardingTargetForSelector:"), AS_IMP(give_target),
                    "@@::");
}

static void create_full(struct trial *trial)
{
    Class cls = plan_proxy(trial);
    class_addMethod(cls, sel_registerName("methodSignatureForSelector:"), AS_IMP(give_signature),
                    "@@::");
    class_addMethod(cls, sel_registerName("forwardInvocation:"), AS_IMP(invoke_on_target), "v@:@");
}

WORKLOAD(fast, .family = "forward-fast", .version = 1, .kind = "forwarding",
         .needs = FEATURE_FORWARDING,
         .summary = "A proxy names its target in forwardingTargetForSelector:",
         .favours = "probes that miss quickly", .create = create_fast, .pass = plan_pass);

WORKLOAD(full, .family = "forward-full", .version = 1, .kind = "forwarding",
         .needs = FEATURE_FORWARDING,
         .summary = "A proxy invokes its target from forwardInvocation:",
         .favours = "nobody: the invocation costs more than any lookup", .create = create_full,
         .pass = plan_pass);
