/* Threads on CPUs of their own send the same messages from the same sites. The time is that of one
 * thread's share, so a back end that scales perfectly gives a flat curve. */
#include "bench/workloads/plan.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    SUBCLASSES = 4,
    SELECTORS = 8,
    /* Long beside the time that it takes to wake a thread. */
    SENDS_PER_THREAD = 524288,
    MICROSECONDS_BETWEEN_SWIZZLES = 20,
};

struct team {
    struct trial *trial;
    uint32_t size; /* The senders, and then perhaps the mutator. */
    Class root;
    SEL swizzled;
    uint32_t body;
    pthread_barrier_t barrier;
    atomic_uint next_rank;
    atomic_uint sending;
    atomic_uint misplaced;
    atomic_uint_fast64_t wrong_bits;
};

/* A sender cannot know when a swizzle lands, so both methods leave the same mark. */
static uint32_t twin_body;

static uint64_t twin(id self, SEL selector, uint64_t checksum)
{
    (void)self, (void)selector;
    return body_result(twin_body, checksum);
}

static void create_team(struct trial *trial, uint32_t size)
{
    trial->threaded = size > 1;
    if (size > MAX(trial->cpu_count, 1)) {
        trial->empty = g_strdup_printf("needs %u CPUs, and has %u", size, trial->cpu_count);
        return;
    }
    struct plan *plan = plan_new(trial, LOOP_MANY_SITES);
    struct team *team = plan->own = g_new(struct team, 1);
    *team = (struct team){.trial = trial, .size = size, .root = new_class(Nil), .next_rank = 1};
    SEL selectors[SELECTORS];
    uint32_t bodies[SELECTORS];
    new_selectors(selectors, SELECTORS);
    for (uint32_t site = 0; site < SELECTORS; site++)
        bodies[site] = plan_method(plan, team->root, selectors[site]);
    team->swizzled = selectors[0];
    team->body = bodies[0];
    for (uint32_t index = 0; index < SUBCLASSES; index++) {
        id object = new_object(new_class(team->root));
        for (uint32_t site = 0; site < SELECTORS; site++)
            plan_message(plan, site, object, selectors[site], bodies[site]);
    }
    plan_finish(plan, SENDS_PER_THREAD);
}

static void send_share(struct team *team)
{
    team->wrong_bits |= plan_pass(team->trial) ^ team->trial->expected;
    team->sending--;
}

/* Paced by the clock, so that every subject meets the same rate. */
static void mutate(struct team *team)
{
    const IMP methods[] = {AS_IMP(twin), body_imp(team->body)};
    for (uint32_t done = 0; team->sending; done++) {
        const int64_t next = g_get_monotonic_time() + MICROSECONDS_BETWEEN_SWIZZLES;
        class_replaceMethod(team->root, team->swizzled, methods[done % 2], BODY_TYPES);
        while (g_get_monotonic_time() < next)
            continue;
    }
}

static void *help(void *context)
{
    struct team *team = context;
    const uint32_t rank = team->next_rank++;
    team->misplaced += !team->trial->place_thread(rank);
    for (;;) {
        pthread_barrier_wait(&team->barrier);
        (rank < team->trial->value ? send_share : mutate)(team);
        pthread_barrier_wait(&team->barrier);
    }
    return NULL;
}

static void start_helpers(struct trial *trial)
{
    const struct plan *plan = trial->state;
    struct team *team = plan->own;
    twin_body = team->body;
    pthread_barrier_init(&team->barrier, NULL, team->size);
    for (uint32_t rank = 1; rank < team->size; rank++)
        g_thread_unref(g_thread_new("helper", help, team));
}

static uint64_t send_together(struct trial *trial)
{
    const struct plan *plan = trial->state;
    struct team *team = plan->own;
    team->sending = trial->value;
    pthread_barrier_wait(&team->barrier);
    send_share(team);
    pthread_barrier_wait(&team->barrier);
    if (team->misplaced)
        trial->error = "a thread cannot stay on its CPU";
    return trial->expected ^ team->wrong_bits;
}

static void create_senders(struct trial *trial)
{
    create_team(trial, trial->value);
}

WORKLOAD(senders, .family = "threads", .version = 1, .kind = "threads",
         .parameter = "sending threads", .points = {1, 2, 4, 8, 16, 32},
         .summary = "Every thread sends 8 selectors to 4 classes",
         .favours = "hits that write nothing", .create = create_senders, .start = start_helpers,
         .pass = send_together);

static void create_with_mutator(struct trial *trial)
{
    create_team(trial, trial->value + 1);
}

WORKLOAD(with_mutator, .family = "threads-mutator", .version = 1, .kind = "threads",
         .parameter = "sending threads", .points = {1, 2, 4, 8, 16, 32},
         .summary = "The same, while one more thread swizzles every 20 microseconds",
         .favours = "back ends that patch one entry, or keep none", .create = create_with_mutator,
         .start = start_helpers, .pass = send_together);
