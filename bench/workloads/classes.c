/* A large program: a random tree of classes, in which the selectors grow with the classes. */
#include "bench/workloads/plan.h"

enum {
    COMMON = 32, /* Selectors of the root's, each with its own site. The rest share the others. */
    OVERRIDES = 3,
    OWN_SELECTORS = 2,
    COMMON_SENDS = 6,
    DEEPEST = 6,
};

struct node {
    Class cls;
    uint32_t depth;
    uint32_t bodies[COMMON];
};

static void add_subclass(struct plan *plan, struct node *nodes, uint32_t index, const SEL *common)
{
    struct node *node = &nodes[index];
    do
        *node = nodes[plan_random(plan, index)];
    while (node->depth == DEEPEST);
    node->cls = new_class_of_many(node->cls);
    node->depth++;

    const uint32_t first = plan_random(plan, COMMON);
    for (uint32_t count = 0; count < OVERRIDES; count++) {
        const uint32_t site = (first + count) % COMMON;
        node->bodies[site] = plan_method(plan, node->cls, common[site]);
    }
    id object = new_object(node->cls);
    for (uint32_t count = 0; count < COMMON_SENDS; count++) {
        const uint32_t site = (first + count) % COMMON;
        plan_message(plan, site, object, common[site], node->bodies[site]);
    }
    for (uint32_t count = 0; count < OWN_SELECTORS; count++) {
        SEL selector = new_selector();
        plan_message(plan, COMMON + (first + count) % (LOOP_SITE_COUNT - COMMON), object, selector,
                     plan_method(plan, node->cls, selector));
    }
}

static void create_classes(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_MANY_SITES);
    SEL common[COMMON];
    new_selectors(common, COMMON);
    g_autofree struct node *nodes = g_new0(struct node, trial->value);
    nodes->cls = new_class(Nil);
    for (uint32_t site = 0; site < COMMON; site++)
        nodes->bodies[site] = plan_method(plan, nodes->cls, common[site]);
    for (uint32_t index = 1; index < trial->value; index++)
        add_subclass(plan, nodes, index, common);

    struct message *messages = (void *)plan->messages->data;
    for (uint32_t index = 1; index < plan->messages->len; index++) {
        struct message *other = &messages[plan_random(plan, index + 1)];
        const struct message moved = *other;
        *other = messages[index];
        messages[index] = moved;
    }
    plan_finish(plan, PLAN_SENDS);
}

WORKLOAD(classes, .family = "classes", .version = 1, .kind = "scale", .parameter = "classes",
         .points = {200, 600, 2000, 6000, 20000},
         .summary = "Each class adds 2 selectors, overrides 3 and is sent 8, in random order",
         .favours = "caches, whose size does not depend on the number of selectors",
         .create = create_classes, .pass = plan_pass);
