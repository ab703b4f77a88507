/* Sends that no cache has seen: every pass has new classes. */
#include "bench/workloads/plan.h"

enum { NEW_CLASSES = 32, INHERITED = 24, OWN = 8, SELECTORS = INHERITED + OWN };

struct family {
    Class root;
    SEL selectors[SELECTORS];
    uint32_t bodies[SELECTORS];
};

static void create_family(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_MANY_SITES);
    struct family *family = plan->own = g_new(struct family, 1);
    family->root = new_class(Nil);
    new_selectors(family->selectors, SELECTORS);
    for (uint32_t index = 0; index < SELECTORS; index++)
        family->bodies[index] = index < INHERITED
                                    ? plan_method(plan, family->root, family->selectors[index])
                                    : plan_body(plan);
    plan_fill(plan, family->root, 100);
}

static void add_own_methods(const struct family *family, Class cls)
{
    for (uint32_t index = INHERITED; index < SELECTORS; index++)
        class_addMethod(cls, family->selectors[index], body_imp(family->bodies[index]), BODY_TYPES);
}

/* Plans one send of each selector from `first` on, to each of a new set of subclasses. */
static void plan_subclasses(struct plan *plan, uint32_t first, bool with_methods)
{
    const struct family *family = plan->own;
    plan_clear(plan);
    for (uint32_t count = 0; count < NEW_CLASSES; count++) {
        Class cls = new_class(family->root);
        if (with_methods)
            add_own_methods(family, cls);
        id object = new_object(cls);
        for (uint32_t index = first; index < SELECTORS; index++)
            plan_message(plan, index, object, family->selectors[index], family->bodies[index]);
    }
    plan_finish(plan, 1);
}

static void prepare_cold(struct trial *trial)
{
    plan_subclasses(trial->state, 0, true);
}

WORKLOAD(cold, .family = "cold", .version = 1, .kind = "first-sends", .default_point = 1,
         .grows = true, .summary = "The first send of 32 selectors to each new class",
         .favours = "searches with no cache to fill, and tables filled all at once",
         .create = create_family, .prepare = prepare_cold, .pass = plan_pass);

/* A resolver has no argument to carry this. */
static const struct family *resolving;

static BOOL resolve(Class cls, SEL command, SEL selector)
{
    (void)command;
    for (uint32_t index = INHERITED; index < SELECTORS; index++)
        if (sel_isEqual(selector, resolving->selectors[index]))
            return class_addMethod(cls, selector, body_imp(resolving->bodies[index]), BODY_TYPES);
    return NO;
}

static void create_resolver(struct trial *trial)
{
    create_family(trial);
    resolving = ((const struct plan *)trial->state)->own;
    class_addMethod(object_getClass((id)resolving->root),
                    sel_registerName("resolveInstanceMethod:"), AS_IMP(resolve), "C24@0:8:16");
}

static void prepare_resolver(struct trial *trial)
{
    plan_subclasses(trial->state, INHERITED, false);
}

WORKLOAD(resolver, .family = "resolver", .version = 1, .kind = "forwarding",
         .needs = FEATURE_RESOLVER, .grows = true,
         .summary = "Each send finds no method until the resolver adds it",
         .favours = "back ends to which a method is cheap to add", .create = create_resolver,
         .prepare = prepare_resolver, .pass = plan_pass);

/* The pass puts a new receiver into the plan's one message each time. */
static void create_creation(struct trial *trial)
{
    create_family(trial);
    struct plan *plan = trial->state;
    const struct family *family = plan->own;
    plan_message(plan, 0, nil, family->selectors[INHERITED], family->bodies[INHERITED]);
    plan_finish(plan, 1);
    trial->sends = NEW_CLASSES;
    for (uint32_t count = 1; count < NEW_CLASSES; count++)
        trial->expected = plan_expect(plan, trial->expected);
}

static uint64_t make_classes(struct trial *trial)
{
    const struct plan *plan = trial->state;
    const struct family *family = plan->own;
    uint64_t checksum = 0;
    for (uint32_t count = 0; count < NEW_CLASSES; count++) {
        Class cls = new_class(family->root);
        add_own_methods(family, cls);
        g_array_index(plan->messages, struct message, 0).receiver = new_object(cls);
        checksum = plan->run(&plan->loop, checksum);
    }
    return checksum;
}

WORKLOAD(creation, .family = "class-creation", .version = 1, .kind = "first-sends", .grows = true,
         .summary = "Before each send, make its class, with 8 methods, and its receiver",
         .favours = "caches, which build nothing before it is sent", .create = create_creation,
         .pass = make_classes);
