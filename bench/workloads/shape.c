/* How the shape of one class matters: how far up its method is, and how many it has. */
#include <sendlab/workload.h>
#include <sys/param.h>

/* A scan takes up to a microsecond here. */
enum { SHAPE_SENDS = 8192, METHODS_PER_LEVEL = 8 };

static void create_depth(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_ONE_SITE);
    SEL selector = new_selector();
    Class cls = new_class(Nil);
    const uint32_t body = plan_method(plan, cls, selector);
    for (uint32_t level = 0; level < trial_point(trial); level++) {
        cls = new_class(cls);
        plan_fill(plan, cls, METHODS_PER_LEVEL);
    }
    plan_message(plan, 0, new_object(cls), selector, body);
    plan_finish(plan, SHAPE_SENDS);
}

WORKLOAD(depth, .family = "depth", .version = 1, .kind = "shape",
         .parameter = "classes above the receiver's", .points = {1, 2, 4, 8, 16, 32, 64},
         .default_point = 8, .summary = "A root method, inherited through classes of 8 methods",
         .favours = "any cache or table", .create = create_depth, .pass = plan_pass);

static void create_methods(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_MANY_SITES);
    Class cls = new_class(Nil);
    id object = new_object(cls);
    const uint32_t sent = MIN(trial_point(trial), LOOP_SITE_COUNT);
    const uint32_t share = trial_point(trial) / sent;
    for (uint32_t site = 0; site < sent; site++) {
        const uint32_t before = plan_random(plan, share);
        plan_fill(plan, cls, before);
        SEL selector = new_selector();
        plan_message(plan, site, object, selector, plan_method(plan, cls, selector));
        plan_fill(plan, cls, share - before - 1);
    }
    plan_finish(plan, SHAPE_SENDS);
}

WORKLOAD(methods, .family = "methods", .version = 1, .kind = "shape",
         .parameter = "methods in the class", .points = {4, 16, 64, 256, 1024, 4096},
         .default_point = 256, .summary = "Up to 64 of one class's methods, each from its own site",
         .favours = "caches, which hold only what is sent", .create = create_methods,
         .pass = plan_pass);
