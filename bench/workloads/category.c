/* A category lands on the root of a deep hierarchy that is in use. */
#include "bench/workloads/plan.h"

enum { SELECTORS = 16, OVERRIDDEN = 4 };

struct category {
    Class root;
    SEL selectors[SELECTORS];
    struct sendlab_method methods[OVERRIDDEN];
    uint64_t wrong_bits; /* Of the checksums before it lands. */
};

static void create_category(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_MANY_SITES);
    struct category *category = plan->own = g_new0(struct category, 1);
    new_selectors(category->selectors, SELECTORS);
}

/* A new hierarchy for each pass, since categories cannot be taken off again. */
static void prepare_hierarchy(struct trial *trial)
{
    struct plan *plan = trial->state;
    struct category *category = plan->own;
    uint32_t bodies[SELECTORS];
    Class cls = category->root = new_class(Nil);
    for (uint32_t site = 0; site < SELECTORS; site++)
        bodies[site] = plan_method(plan, cls, category->selectors[site]);
    plan_clear(plan);
    for (uint32_t level = 0; level < trial->value; level++) {
        cls = new_class(cls);
        id object = new_object(cls);
        for (uint32_t site = 0; site < SELECTORS; site++)
            plan_message(plan, site, object, category->selectors[site], bodies[site]);
    }
    plan_finish(plan, 1);
    for (int warming = 0; warming < 3; warming++)
        category->wrong_bits |= plan_pass(trial) ^ trial->expected;

    for (uint32_t site = 0; site < OVERRIDDEN; site++) {
        const uint32_t body = plan_body(plan);
        category->methods[site] =
            (struct sendlab_method){category->selectors[site], body_imp(body), BODY_TYPES};
        for (uint32_t index = site; index < plan->messages->len; index += SELECTORS) {
            struct message *message = &g_array_index(plan->messages, struct message, index);
            message->body = body;
            message->known = body_imp(body);
        }
    }
    plan_finish(plan, 1);
}

static uint64_t attach_and_send(struct trial *trial)
{
    const struct plan *plan = trial->state;
    const struct category *category = plan->own;
    sendlab_attach_category(category->root, category->methods, OVERRIDDEN);
    return plan_pass(trial) ^ category->wrong_bits;
}

WORKLOAD(category, .family = "category", .version = 1, .kind = "change",
         .parameter = "classes below the root", .points = {8, 32, 128}, .needs = FEATURE_CATEGORIES,
         .grows = true,
         .summary = "Override 4 root methods by a category, then send 16 to each class below",
         .favours = "back ends that patch entries, or keep none", .create = create_category,
         .prepare = prepare_hierarchy, .pass = attach_and_send);
