/* Workers stay alive together on one CPU and take turns in short slices, so that whatever slows the
 * machine slows them all, and cancels in their ratios. */
#include "cli/measure/sampler.h"

#include "bench/worker/protocol.h"
#include "cli/analysis/statistics.h"
#include "cli/base/command.h"
#include "cli/base/cpu.h"
#include "cli/measure/worker.h"

static void take_slice(struct contestant *player, uint32_t nanoseconds)
{
    struct lane *lane = player->lane;
    worker_send(player->worker, json_pack("{ss sI si}", "op", "slice", "nanoseconds",
                                          (json_int_t)nanoseconds, "round", (int)lane->times->len));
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

static void take_round(struct process_set *set, const GPtrArray *order, bool backwards,
                       uint32_t nanoseconds)
{
    g_autofree double *readings = g_new(double, order->len + 1);
    for (guint turn = 0; turn < order->len; turn++) {
        readings[turn] = sibling_read();
        take_slice(order->pdata[backwards ? order->len - 1 - turn : turn], nanoseconds);
    }
    readings[order->len] = sibling_read();
    const double reading = median(readings, order->len + 1);
    g_array_append_val(set->sibling, reading);
}

/* A slice is at least one pass, however long. So a worker that has run every stretch, and has been
 * timed for twice its share of the set, sits out the rest. */
static void rest_the_slow(const struct process_set *set, GPtrArray *order,
                          const struct schedule *schedule)
{
    const double allowance = 2.0 * schedule->rounds * schedule->slice_nanoseconds;
    for (guint turn = order->len; turn-- > 0;) {
        const struct contestant *player = order->pdata[turn];
        if (*player->lane->empty ||
            (player->timed >= allowance && player->lane->times->len % set->stretches == 0))
            g_ptr_array_remove_index(order, turn);
    }
}

/* A round and its mirror image give every subject the same mean place in time. The sampler joins
 * the workers meanwhile. From another CPU it would leave theirs idle between slices, and waking a
 * CPU disturbs the slice that follows. */
static void take_rounds(struct process_set *set, GPtrArray *order, const struct schedule *schedule,
                        GRand *random)
{
    cpu_visit((int)schedule->cpu);
    for (uint32_t round = 0; round < schedule->rounds; round += 2) {
        rest_the_slow(set, order, schedule);
        shuffle(order, random);
        take_round(set, order, false, schedule->slice_nanoseconds);
        if (round + 1 < schedule->rounds)
            take_round(set, order, true, schedule->slice_nanoseconds);
    }
    cpu_leave();
}

static void take_counts(const struct contestant *player, const GPtrArray *counters)
{
    json_t *names = counters->len ? json_array() : NULL;
    for (guint index = 0; index < counters->len; index++)
        json_array_append_new(names, json_string(counters->pdata[index]));
    worker_send(player->worker, json_pack("{ss so*}", "op", "count", "counters", names));
    json_decref(worker_receive(player->worker));
}

/* Every stretch must get as many rounds as the others. A slice longer than usual is whole passes.
 */
static uint32_t count_stretches(const struct contest *contest, const struct schedule *schedule)
{
    if (contest->workload->is_cold)
        return WORKER_COLD_PARTS;
    const bool is_cut =
        contest->workload->is_replayed && schedule->slice_nanoseconds <= USUAL_SLICE_NANOSECONDS;
    uint32_t stretches = is_cut ? WORKER_MOST_STRETCHES : 1;
    while (schedule->rounds % stretches)
        stretches /= 2;
    return stretches;
}

void time_workers(const struct contest *contest, struct process_set *set, GPtrArray *players,
                  const struct schedule *schedule, GRand *random)
{
    set->stretches = count_stretches(contest, schedule);
    const struct opening opening = {.workload = contest->workload,
                                    .set = set->number,
                                    .seed = schedule->seed,
                                    .layout = g_rand_int(random),
                                    .cpu = (int)schedule->cpu,
                                    .stretches = contest->workload->is_cold ? 0 : set->stretches};
    FOR_EACH (struct contestant, player, players) {
        player->worker = worker_start(player->subject, &opening, player->lane);
        player->timed = 0;
    }
    FOR_EACH (const struct contestant, player, players)
        worker_await_opening(player->worker);
    g_autoptr(GPtrArray) order = g_ptr_array_copy(players, NULL, NULL);
    /* A worker is cold only once, so each round goes on to the next part of the trace. */
    const struct schedule once = {
        .cpu = schedule->cpu, .rounds = WORKER_COLD_PARTS, .slice_nanoseconds = 1};
    schedule = contest->workload->is_cold ? &once : schedule;
    take_rounds(set, order, schedule, random);
    FOR_EACH (const struct contestant, player, players) {
        if (schedule->counters && !*player->lane->empty)
            take_counts(player, schedule->counters);
        worker_stop(player->worker);
    }
}
