/* Many classes and selectors in use at once, with a call site for each selector. */
#include "bench/workloads/plan.h"

struct protocol {
    SEL selectors[LOOP_SITE_COUNT];
    uint32_t bodies[LOOP_SITE_COUNT];
};

static Class new_root(struct plan *plan, struct protocol *protocol)
{
    Class root = new_class(Nil);
    new_selectors(protocol->selectors, LOOP_SITE_COUNT);
    for (uint32_t site = 0; site < LOOP_SITE_COUNT; site++)
        protocol->bodies[site] = plan_method(plan, root, protocol->selectors[site]);
    return root;
}

/* Sites come in turn and always reach the root's method, so every branch is predicted and only
 * the reading of tables is left. The messages are stored in the order of sending. */
static void create_working_set(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_MANY_SITES);
    struct protocol protocol;
    Class root = new_root(plan, &protocol);
    const uint32_t classes = trial->value / LOOP_SITE_COUNT;
    SEL unsent = new_selector();
    for (uint32_t row = 0; row < classes; row++) {
        Class cls = new_class_of_many(root);
        /* So that no class can simply borrow the root's table. */
        plan_method(plan, cls, unsent);
        id object = new_object(cls);
        for (uint32_t site = 0; site < LOOP_SITE_COUNT; site++)
            plan_message(plan, site, object, protocol.selectors[site], protocol.bodies[site]);
    }

    /* Each site meets the classes in an order of its own. */
    struct message(*rows)[LOOP_SITE_COUNT] = (void *)plan->messages->data;
    for (uint32_t row = 1; row < classes; row++)
        for (uint32_t site = 0; site < LOOP_SITE_COUNT; site++) {
            struct message *other = &rows[plan_random(plan, row + 1)][site];
            id receiver = other->receiver;
            other->receiver = rows[row][site].receiver;
            rows[row][site].receiver = receiver;
        }
    plan_finish(plan, PLAN_SENDS);
}

WORKLOAD(working_set, .family = "working-set", .version = 1, .kind = "working-set",
         .parameter = "pairs of class and selector",
         .points = {256, 1024, 4096, 16384, 65536, 262144, 1048576}, .default_point = 16384,
         .summary = "Classes that inherit the same 64 methods, met in random order",
         .favours = "small entries, and tables that share what is inherited",
         .create = create_working_set, .pass = plan_pass);

enum { ZIPF_CLASSES = 16, ZIPF_SENDS = 65536, ONE_OVERRIDE_IN = 4, ONE_STRANGER_IN = 10 };

/* Rank R, from 0, comes up in proportion to 1 / (R + 1). */
static uint32_t draw_rank(struct plan *plan)
{
    for (;;) {
        const uint32_t rank = plan_random(plan, LOOP_SITE_COUNT);
        if (plan_random(plan, rank + 1) == 0)
            return rank;
    }
}

static void create_zipf(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_MANY_SITES);
    struct protocol protocol;
    Class root = new_root(plan, &protocol);
    for (uint32_t row = 0; row < ZIPF_CLASSES; row++) {
        Class cls = new_class(root);
        id object = new_object(cls);
        for (uint32_t site = 0; site < LOOP_SITE_COUNT; site++) {
            SEL selector = protocol.selectors[site];
            plan_message(plan, site, object, selector,
                         plan_random(plan, ONE_OVERRIDE_IN) ? protocol.bodies[site]
                                                            : plan_method(plan, cls, selector));
        }
    }
    while (plan->order->len < ZIPF_SENDS) {
        const uint32_t site = draw_rank(plan);
        const uint32_t row = plan_random(plan, ONE_STRANGER_IN) ? site % ZIPF_CLASSES
                                                                : plan_random(plan, ZIPF_CLASSES);
        plan_send(plan, row * LOOP_SITE_COUNT + site);
    }
    plan_finish(plan, ZIPF_SENDS);
}

WORKLOAD(zipf, .family = "zipf", .version = 1, .kind = "working-set", .default_point = 1,
         .summary = "64 selectors by Zipf's law; a site sees its usual class 9 times in 10",
         .favours = "caches that keep hot entries first", .create = create_zipf, .pass = plan_pass);
