/* A plan keeps its own record of which body each message must reach. */
#include "bench/workloads/plan.h"

#include "bench/scales/scales.h"
#include "bench/workloads/keys.h"

enum {
    /* Methods lie 96 bytes apart, since branch predictors track few branches in a cache line. Odd,
     * so that every body is used before any is used again. */
    BODY_STRIDE = 3,
    /* A short order is written out several times, so that entering the loop costs next to nothing.
     */
    SHORTEST_LOOP = 1024,
    CACHE_LINE = 64,
};

/* A user's file of workloads calls these from its own shared object. */
#pragma GCC visibility push(protected)

uint32_t trial_point(const struct trial *trial)
{
    return trial->value;
}

struct plan *plan_new(struct trial *trial, enum loop_kind kind)
{
    g_autoptr(GRand) layout = g_rand_new_with_seed((uint32_t)trial->layout);
    struct plan *plan = g_new(struct plan, 1);
    *plan = (struct plan){
        .trial = trial,
        .random = g_rand_new_with_seed((uint32_t)trial->seed),
        .messages = g_array_new(false, false, sizeof(struct message)),
        .order = g_array_new(false, false, sizeof(uint32_t)),
        .kind = kind,
    };
    plan->run = loop_choose(kind, g_rand_int(layout));
    plan->last_body = g_rand_int(layout) % BODY_COUNT;
    plan->first_site = g_rand_int(layout) % LOOP_SITE_COUNT;
    plan->loop.cells = g_aligned_alloc0(LOOP_SITE_COUNT, MAX(loop_cell_bytes(), 1), CACHE_LINE);
    trial->state = plan;
    return plan;
}

/* Lengths vary, because some back ends key on where a name lies among the others. */
SEL new_selector(void)
{
    static uint32_t count;
    static const char words[] = "valueForKeyInRangeWithOptions";
    char name[64];
    count++;
    g_snprintf(name, sizeof name, "%.*s%u:", (int)(3 + count * 2654435761U % 23), words, count);
    keys_lengthen(name, sizeof name);
    return sel_registerName(name);
}

void new_selectors(SEL *selectors, size_t count)
{
    for (size_t index = 0; index < count; index++)
        selectors[index] = new_selector();
}

static Class allocate_class(Class superclass)
{
    static uint32_t count;
    /* The name is never freed: not every runtime copies it. */
    return objc_allocateClassPair(superclass, g_strdup_printf("BenchClass%u", ++count), 0);
}

Class new_class(Class superclass)
{
    Class cls = allocate_class(superclass);
    objc_registerClassPair(cls);
    return cls;
}

Class new_class_of_many(Class superclass)
{
    Class cls = allocate_class(superclass);
    SENDLAB_REGISTER_ONE_OF_MANY(cls);
    return cls;
}

id new_object(Class cls)
{
    /* GCC's runtime leaves no room for the class of a root's instance. */
    id object = class_createInstance(cls, sizeof(Class));
    if (scales_leave_out)
        scales_leave_out(object);
    return object;
}

uint32_t plan_body(struct plan *plan)
{
    plan->last_body = (plan->last_body + BODY_STRIDE) % BODY_COUNT;
    return plan->last_body;
}

IMP plan_imp(uint32_t body)
{
    return body_imp(body);
}

uint32_t plan_method(struct plan *plan, Class cls, SEL selector)
{
    const uint32_t body = plan_body(plan);
    class_addMethod(cls, selector, body_imp(body), BODY_TYPES);
    return body;
}

void plan_fill(struct plan *plan, Class cls, uint32_t count)
{
    while (count--)
        plan_method(plan, cls, new_selector());
}

uint32_t plan_random(struct plan *plan, uint32_t limit)
{
    return (uint32_t)g_rand_int_range(plan->random, 0, (int32_t)limit);
}

static struct message *message_at(const struct plan *plan, uint64_t index)
{
    return &g_array_index(plan->messages, struct message, index);
}

static uint64_t return_zero(id self, SEL selector, uint64_t checksum)
{
    (void)self, (void)selector, (void)checksum;
    return 0;
}

struct message *plan_message(struct plan *plan, uint32_t site, id receiver, SEL selector,
                             uint32_t body)
{
    site = plan->kind == LOOP_MANY_SITES ? (plan->first_site + site) % LOOP_SITE_COUNT : 0;
    IMP known = plan->kind == LOOP_NIL ? AS_IMP(return_zero) : body_imp(body);
    const struct message message = {receiver, selector, known, body, site};
    g_array_append_val(plan->messages, message);
    return message_at(plan, plan->messages->len - 1);
}

void plan_send(struct plan *plan, uint32_t message)
{
    g_array_append_val(plan->order, message);
}

void plan_super(struct plan *plan, Class start)
{
    plan->loop.start = start;
}

void plan_clear(struct plan *plan)
{
    g_array_set_size(plan->messages, 0);
    g_array_set_size(plan->order, 0);
}

uint64_t plan_expect(const struct plan *plan, uint64_t checksum)
{
    for (const uint32_t *next = plan->loop.order; next < plan->loop.order_end; next++) {
        const uint64_t index = plan->kind == LOOP_CHAIN ? checksum % LOOP_CHAIN_LINKS : *next;
        checksum = plan->kind == LOOP_NIL ? checksum + 1
                                          : body_result(message_at(plan, index)->body, checksum);
    }
    return checksum;
}

static uint64_t count_sites(const struct plan *plan)
{
    uint64_t used = 0;
    for (guint index = 0; index < plan->messages->len; index++)
        used |= (uint64_t)1 << message_at(plan, index)->site;
    return (uint64_t)__builtin_popcountll(used);
}

static const char *why_unsendable(const struct plan *plan, uint32_t sends)
{
    if (!sends || !plan->messages->len)
        return "its plan sends no message";
    if (plan->kind == LOOP_CHAIN && plan->messages->len < LOOP_CHAIN_LINKS)
        return "LOOP_CHAIN needs LOOP_CHAIN_LINKS messages";
    if (plan->kind == LOOP_SUPER && !plan->loop.start)
        return "LOOP_SUPER needs plan_super";
    for (guint index = 0; index < plan->order->len; index++)
        if (g_array_index(plan->order, uint32_t, index) >= plan->messages->len)
            return "plan_send names a message that plan_message did not add";
    return NULL;
}

void plan_finish(struct plan *plan, uint32_t sends)
{
    const char *const fault = why_unsendable(plan, sends);
    if (fault) {
        plan->trial->error = fault;
        plan->repeats = 0;
        return;
    }
    GArray *order = plan->order;
    if (!order->len)
        while (!order->len || order->len < MIN(sends, SHORTEST_LOOP))
            for (uint32_t index = 0; index < plan->messages->len; index++)
                g_array_append_val(order, index);
    plan->repeats = (sends + order->len - 1) / order->len;
    plan->loop.messages = message_at(plan, 0);
    plan->loop.order = &g_array_index(order, uint32_t, 0);
    plan->loop.order_end = plan->loop.order + order->len;

    struct trial *trial = plan->trial;
    trial->sends = (uint64_t)plan->repeats * order->len;
    trial->cell_bytes = count_sites(plan) * loop_cell_bytes();
    trial->code_bytes = count_sites(plan) * loop_site_bytes();
    trial->expected = 0;
    for (uint32_t repeat = 0; repeat < plan->repeats; repeat++)
        trial->expected = plan_expect(plan, trial->expected);
}

uint64_t plan_pass(struct trial *trial)
{
    const struct plan *plan = trial->state;
    uint64_t checksum = 0;
    for (uint32_t repeat = 0; repeat < plan->repeats; repeat++)
        checksum = plan->run(&plan->loop, checksum);
    return checksum;
}

#pragma GCC visibility pop
