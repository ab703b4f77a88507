/* Sends while a method that all their receivers inherit keeps changing. */
#include "bench/workloads/plan.h"

enum { SUBCLASSES = 4, SELECTORS = 8, MOST_SWIZZLES = 256 };

/* The messages as they must go after an even and after an odd number of swizzles. */
struct swizzling {
    Class root;
    SEL selector;
    uint32_t bodies[2];
    struct loop loops[2];
    uint32_t swizzles; /* In a pass; even, so that the next starts alike. */
};

static void create_swizzle(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_MANY_SITES);
    struct swizzling *swizzling = plan->own = g_new(struct swizzling, 1);
    SEL selectors[SELECTORS];
    uint32_t bodies[SELECTORS];
    new_selectors(selectors, SELECTORS);
    Class root = new_class(Nil);
    for (uint32_t site = 0; site < SELECTORS; site++)
        bodies[site] = plan_method(plan, root, selectors[site]);
    *swizzling = (struct swizzling){
        .root = root,
        .selector = selectors[0],
        .bodies = {bodies[0], plan_body(plan)},
        .swizzles = CLAMP(PLAN_SENDS / trial->value, 2, MOST_SWIZZLES),
    };

    id objects[SUBCLASSES];
    for (uint32_t index = 0; index < SUBCLASSES; index++)
        objects[index] = new_object(new_class(root));
    for (uint32_t parity = 0; parity < 2; parity++) {
        bodies[0] = swizzling->bodies[parity];
        for (uint32_t index = 0; index < SUBCLASSES; index++)
            for (uint32_t site = 0; site < SELECTORS; site++)
                plan_message(plan, site, objects[index], selectors[site], bodies[site]);
        for (uint32_t send = 0; send < trial->value; send++)
            plan_send(plan, parity * SUBCLASSES * SELECTORS + send % (SUBCLASSES * SELECTORS));
    }
    plan_finish(plan, swizzling->swizzles * trial->value);
    swizzling->loops[0] = swizzling->loops[1] = plan->loop;
    swizzling->loops[0].order_end = swizzling->loops[1].order = plan->loop.order + trial->value;
}

static uint64_t send_and_swizzle(struct trial *trial)
{
    const struct plan *plan = trial->state;
    const struct swizzling *swizzling = plan->own;
    uint64_t checksum = 0;
    for (uint32_t done = 0; done < swizzling->swizzles; done++) {
        checksum = plan->run(&swizzling->loops[done % 2], checksum);
        class_replaceMethod(swizzling->root, swizzling->selector,
                            body_imp(swizzling->bodies[(done + 1) % 2]), BODY_TYPES);
    }
    return checksum;
}

WORKLOAD(swizzle, .family = "swizzle", .version = 1, .kind = "change",
         .parameter = "sends between swizzles", .points = {32, 128, 1024, 8192, 65536},
         .default_point = 1024,
         .summary = "8 selectors go to 4 subclasses, and one of the root's methods is replaced",
         .favours = "back ends that patch one entry, over those that flush",
         .create = create_swizzle, .pass = send_and_swizzle);
