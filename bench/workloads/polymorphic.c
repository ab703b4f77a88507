/* One call site whose receivers are of several classes, each with its own method. */
#include <sendlab/workload.h>

/* Longer than a branch predictor can learn. */
enum { RANDOM_SENDS = 65536 };

static struct plan *plan_siblings(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_ONE_SITE);
    Class root = new_class(Nil);
    SEL selector = new_selector();
    for (uint32_t index = 0; index < trial_point(trial); index++) {
        Class cls = new_class(root);
        plan_fill(plan, cls, 4);
        plan_message(plan, 0, new_object(cls), selector, plan_method(plan, cls, selector));
        plan_fill(plan, cls, 4);
    }
    return plan;
}

static void create_cyclic(struct trial *trial)
{
    plan_finish(plan_siblings(trial), PLAN_SENDS);
}

WORKLOAD(cyclic, .family = "poly-cyclic", .version = 1, .kind = "polymorphism",
         .parameter = "classes at the site", .points = {2, 4, 8, 16, 32, 64, 128, 256},
         .default_point = 4, .summary = "One site sees its classes in turn",
         .favours = "inline caches while the classes fit, then tables", .create = create_cyclic,
         .pass = plan_pass);

static void create_random(struct trial *trial)
{
    struct plan *plan = plan_siblings(trial);
    for (uint32_t send = 0; send < RANDOM_SENDS; send++)
        plan_send(plan, plan_random(plan, trial_point(trial)));
    plan_finish(plan, RANDOM_SENDS);
}

WORKLOAD(at_random, .family = "poly-random", .version = 1, .kind = "polymorphism",
         .parameter = "classes at the site", .points = {2, 4, 8, 16, 32, 64, 128, 256},
         .default_point = 16, .summary = "One site sees its classes in random order",
         .favours = "probes with few dependent loads and no branch on the class",
         .create = create_random, .pass = plan_pass);
