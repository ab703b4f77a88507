/* Workers stay alive together on one CPU and take turns in short slices, so that whatever slows the
 * machine slows them all, and cancels in their ratios. */
#include "cli/measure/sampler.h"

#include "cli/base/command.h"
#include "cli/measure/worker.h"

#include <sched.h>

struct player {
    struct worker *worker;
    struct lane *lane;
    double timed; /* Nanoseconds, in this set. */
};

static void take_slice(struct player *player, uint32_t nanoseconds)
{
    struct lane *lane = player->lane;
    worker_send(player->worker,
                json_pack("{ss sI}", "op", "slice", "nanoseconds", (json_int_t)nanoseconds));
    g_autoptr(json_t) answer = worker_receive(player->worker);
    const double sends = json_number_value(json_object_get(answer, "sends"));
    const double elapsed = json_number_value(json_object_get(answer, "nanoseconds"));
    if (*lane->empty)
        return;
    if (!(sends > 0 && elapsed > 0))
        fail(STATUS_FINDING, "%s (%s) timed no sends", lane->id.backend, lane->id.path->name);
    const double time = elapsed / sends;
    g_array_append_val(lane->times, time);
    player->timed += elapsed;
}

/* A round and its mirror image give every subject the same mean place in time. A slice is at least
 * one pass, so a worker that has been timed for twice its share of the set sits out the rest. */
static void take_two_rounds(GPtrArray *order, const struct schedule *schedule, GRand *random)
{
    const double allowance = 2.0 * schedule->rounds * schedule->slice_nanoseconds;
    for (guint turn = order->len; turn-- > 0;) {
        const struct player *player = order->pdata[turn];
        if (*player->lane->empty || player->timed >= allowance)
            g_ptr_array_remove_index(order, turn);
    }
    shuffle(order, random);
    for (guint turn = 0; turn < order->len; turn++)
        take_slice(order->pdata[turn], schedule->slice_nanoseconds);
    for (guint turn = order->len; turn-- > 0;)
        take_slice(order->pdata[turn], schedule->slice_nanoseconds);
}

/* The sampler joins the workers meanwhile. From another CPU it would leave theirs idle between
 * slices, and waking a CPU disturbs the slice that follows. */
static void take_rounds(GPtrArray *order, const struct schedule *schedule, GRand *random)
{
    cpu_set_t allowed, shared;
    CPU_ZERO(&shared);
    CPU_SET((size_t)schedule->cpu, &shared);
    const bool moved = sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
                       sched_setaffinity(0, sizeof shared, &shared) == 0;
    for (uint32_t round = 0; round < schedule->rounds; round += 2)
        take_two_rounds(order, schedule, random);
    if (moved)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

static void take_counts(const struct player *player, const GPtrArray *counters)
{
    json_t *names = counters->len ? json_array() : NULL;
    for (guint index = 0; index < counters->len; index++)
        json_array_append_new(names, json_string(counters->pdata[index]));
    worker_send(player->worker, json_pack("{ss so*}", "op", "count", "counters", names));
    json_decref(worker_receive(player->worker));
}

static void play(const struct contest *contest, GPtrArray *contestants,
                 const struct schedule *schedule, GRand *random)
{
    const struct opening opening = {.workload = contest->workload,
                                    .set = contest->number,
                                    .seed = schedule->seed,
                                    .layout = g_rand_int(random),
                                    .cpu = (int)schedule->cpu};
    g_autofree struct player *players = g_new0(struct player, contestants->len);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (guint index = 0; index < contestants->len; index++) {
        const struct contestant *contestant = contestants->pdata[index];
        players[index].lane = contestant->lane;
        players[index].worker = worker_start(contestant->subject, &opening, contestant->lane);
        g_ptr_array_add(order, &players[index]);
    }
    for (guint index = 0; index < contestants->len; index++)
        json_decref(worker_receive(players[index].worker));
    take_rounds(order, schedule, random);
    for (guint index = 0; index < contestants->len; index++) {
        if (schedule->counters && !*players[index].lane->empty)
            take_counts(&players[index], schedule->counters);
        worker_stop(players[index].worker);
    }
}

struct contest *contest_of_workers(struct workload_entry *workload)
{
    const struct contest contest = {workload, g_ptr_array_new_with_free_func(g_free), .play = play};
    return g_memdup2(&contest, sizeof contest);
}
