/* Builds a trace's hierarchy through the public API, and gives out sites and bodies. */
#include "bench/replay/replica.h"

#include "bench/replay/clone.h"
#include "bench/replay/placement.h"
#include "bench/replay/recorded.h"
#include "bench/workloads/keys.h"
#include "bench/workloads/plan.h"

/* Sites are given out in order of first use, so that those that run together lie together, as in
 * a method. The layout chooses where in the pool that run starts. Past the pool come its clones. */
struct site_supply {
    const struct replay_pool *pool;
    uint32_t capacity;
    uint32_t used; /* Of the pool itself. */
    struct replay_clones clones;
};

static const void *site_at(const struct site_supply *supply, size_t number, uint64_t layout)
{
    const size_t place = supply->used + number, lap = place / supply->capacity;
    const char *site =
        replay_site(supply->pool, supply->capacity, (layout + place) % supply->capacity);
    return lap ? site + supply->clones.shift + (lap - 1) * supply->clones.stride : site;
}

static uint32_t sort_of(const struct trace_step *step)
{
    return step->kind == TRACE_NIL ? TRACE_SEND : step->kind;
}

static int compare_falling(const void *first, const void *second)
{
    const uint32_t left = *(const uint32_t *)first, right = *(const uint32_t *)second;
    return (left < right) - (left > right);
}

/* Only the pool itself is part of a loaded file, as a program's sites are, and so can be patched.
 * When it cannot hold all the sites, the busiest go first. Each kind keeps its order. */
static void favour_busiest(const struct trace *trace, uint32_t *numbers, uint32_t count,
                           uint32_t room)
{
    g_autofree uint32_t *sends = g_new0(uint32_t, count + 1); /* By number. */
    for (uint32_t position = 0; position < trace->event_count; position++)
        sends[numbers[trace->steps[trace->events[position]].site]]++;
    g_autofree uint32_t *sorted = g_memdup2(sends + 1, count * sizeof *sends);
    qsort(sorted, count, sizeof *sorted, compare_falling);
    g_autofree uint32_t *renumbered = g_new0(uint32_t, count + 1);
    uint32_t last = 0;
    for (uint32_t number = 1; number <= count; number++)
        renumbered[number] = sends[number] > sorted[room] ? ++last : 0;
    for (uint32_t number = 1; number <= count; number++)
        renumbered[number] = renumbered[number] ? renumbered[number] : ++last;
    for (uint32_t site = 0; site < trace->site_count; site++)
        numbers[site] = renumbered[numbers[site]];
}

static bool assign_sites(struct replica *replica, struct trial *trial, uint32_t sort,
                         GError **error)
{
    const struct trace *trace = replica->trace;
    /* A used cell cannot be emptied, so a second trace in one process gets other sites. */
    static struct site_supply supplies[] = {
        [TRACE_SEND] = {.pool = &replay_send_pool, .capacity = REPLAY_SEND_SITES},
        [TRACE_SUPER] = {.pool = &replay_super_pool, .capacity = REPLAY_SUPER_SITES},
        [TRACE_RESPONDS] = {.pool = &replay_responds_pool, .capacity = REPLAY_RESPONDS_SITES},
    };
    struct site_supply *supply = &supplies[sort];
    g_autofree uint32_t *numbers = g_new0(uint32_t, trace->site_count); /* From 1. */
    uint32_t count = 0;
    for (const struct trace_step *step = trace->steps; step < trace->steps + trace->step_count;
         step++)
        if (sort_of(step) == sort && !numbers[step->site])
            numbers[step->site] = ++count;
    if (supply->used + count > supply->capacity)
        favour_busiest(trace, numbers, count, supply->capacity - supply->used);

    const uint32_t clones = count ? (supply->used + count - 1) / supply->capacity : 0;
    const char *obstacle =
        clones ? replay_clone_pool(supply->pool, supply->capacity, clones, &supply->clones) : NULL;
    if (obstacle)
        return TRACE_REFUSE(error, "%s", obstacle);
    for (uint32_t index = 0; index < trace->step_count; index++)
        if (sort_of(&trace->steps[index]) == sort)
            replica->sites[index] =
                site_at(supply, numbers[trace->steps[index].site] - 1, trial->layout);
    supply->used = MIN(supply->used + count, supply->capacity);
    trial->code_bytes += count * (size_t)(supply->pool->first_end - supply->pool->first);
    trial->cell_bytes += sort == TRACE_RESPONDS ? 0 : count * replay_cell_bytes;
    return true;
}

/* Names get a prefix, so that the runtime takes none for its own classes, or for a hook such as
 * +initialize that a body could not stand in for. */
static void define_class(const struct replica *replica, uint32_t cls, uint32_t replica_number)
{
    const uint32_t superclass = replica->trace->superclasses[cls];
    /* Never freed, because not every runtime copies it. */
    const char *name = g_strdup_printf("%u~%s", replica_number, replica->trace->class_names[cls]);
    Class made = objc_allocateClassPair(
        superclass == TRACE_NONE ? Nil : replica->sides[trace_side(superclass, false)], name,
        placement_padding(replica->placement, cls));
    SENDLAB_REGISTER_ONE_OF_MANY(made);
    replica->sides[trace_side(cls, false)] = made;
    replica->sides[trace_side(cls, true)] = object_getClass((id)made);
    replica->receivers[trace_side(cls, true)] = (id)made;
}

static SEL define_selector(const char *recorded)
{
    /* Runtimes have shortcuts for these two, and never need them to do anything. */
    if (g_str_equal(recorded, ".cxx_construct") || g_str_equal(recorded, ".cxx_destruct"))
        return sel_registerName(g_strdup(recorded));
    char name[1 + TRACE_MAX_NAME_BYTES + KEYS_MOST_ADDED + 1] = "~";
    g_strlcat(name, recorded, sizeof name);
    keys_lengthen(name, sizeof name);
    return sel_registerName(g_strdup(name));
}

static bool define_selectors(const struct replica *replica, const struct trial *trial,
                             GError **error)
{
    const struct trace *trace = replica->trace;
    if (trace->selector_keys && replica->models_a_vm)
        return recorded_define_selectors(trace, replica->selectors, error);
    if (trial->draws_keys)
        keys_draw(trial->key_seed);
    g_autofree uint32_t *order = placement_order(replica->placement, trace->selector_count);
    for (uint32_t index = 0; index < trace->selector_count; index++)
        replica->selectors[order[index]] = define_selector(trace->selector_names[order[index]]);
    return true;
}

/* A class that nothing has been sent to has no effect on dispatch, so all are made in advance, each
 * with the methods that it came with. */
static void define_classes(struct replica *replica)
{
    static uint32_t replicas;
    replicas++;
    const struct trace *trace = replica->trace;
    g_autofree uint32_t *defined_at = g_new0(uint32_t, trace->class_count);
    for (uint32_t index = 0; index < trace->change_count; index++) {
        const struct trace_change *change = &trace->changes[index];
        const uint32_t cls = trace_class_of(change->side);
        if (change->selector == TRACE_NONE) {
            defined_at[cls] = change->position;
            define_class(replica, cls, replicas);
        } else if (trace_sets_method(change) && change->position == defined_at[cls]) {
            replica_change(replica, change);
        } else {
            g_ptr_array_add(replica->late_changes, (void *)change);
        }
    }
}

bool replica_build(struct replica *replica, const struct trace *trace, struct trial *trial,
                   GError **error)
{
    *replica = (struct replica){.trace = trace,
                                .first_body = trial->layout % BODY_COUNT,
                                .placement = trial->placement,
                                .models_a_vm = subject_models_a_vm()};
    replica->sites = g_new(const void *, trace->step_count);
    for (uint32_t sort = TRACE_SEND; sort <= TRACE_RESPONDS; sort++)
        if (!assign_sites(replica, trial, sort, error))
            return false;
    replica->model = trace_model_new(trace);
    replica->sides = g_new(Class, trace_side(trace->class_count, false));
    replica->receivers = g_new0(id, trace_side(trace->class_count, false));
    replica->selectors = g_new(SEL, trace->selector_count);
    replica->versions = g_new(uint32_t, trace->selector_count);
    for (uint32_t selector = 0; selector < trace->selector_count; selector++)
        replica->versions[selector] = 1;
    replica->late_changes = g_ptr_array_new();
    if (!define_selectors(replica, trial, error))
        return false;
    define_classes(replica);
    for (uint32_t index = 0; index < trace->step_count; index++) {
        const uint32_t side = trace->steps[index].side;
        if (side != TRACE_NONE && !replica->receivers[side])
            replica->receivers[side] = new_object(replica->sides[side]);
    }
    if (replica->models_a_vm)
        recorded_complete_classes(trace, replica->model, replica->sides, replica->selectors);
    placement_skip_versions(replica->placement);
    trial->keys_can_move = !(replica->models_a_vm && trace->selector_keys && trace->class_keys);
    return true;
}

/* What the floor calls in place of nil's method and of a query. */
static uint64_t answer_no(void)
{
    return 0;
}

static uint64_t answer_yes(void)
{
    return 1;
}

uint64_t replica_step(const struct replica *replica, uint32_t index, struct replay_step *step)
{
    const struct trace_step *recorded = &replica->trace->steps[index];
    *step = (struct replay_step){nil, replica->selectors[recorded->selector], replica->sites[index],
                                 (IMP)(void (*)(void))answer_no};
    if (recorded->kind == TRACE_NIL)
        return 0;
    step->receiver = replica->receivers[recorded->side];
    const uint32_t body = trace_model_find(replica->model, recorded->side, recorded->selector).body;
    /* To a model the failure is a method, which returns 0. */
    if (body == TRACE_NONE && replica->models_a_vm)
        return recorded->kind == TRACE_RESPONDS;
    if (body == TRACE_NONE) {
        /* Each runtime forwards in its own way, so only the failed lookup is kept. */
        if (recorded->kind != TRACE_RESPONDS)
            step->site = replay_responds_pool.first;
        return 0;
    }
    if (recorded->kind == TRACE_RESPONDS) {
        step->known = (IMP)(void (*)(void))answer_yes;
        return 1;
    }
    step->known = body_imp(body);
    return body_result(body, 0);
}
