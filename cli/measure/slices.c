/* Workers stay alive together on one CPU and take turns in short slices, so that whatever slows the
 * machine slows them all, and cancels in their ratios. */
#include "cli/measure/sampler.h"

#include "bench/worker/protocol.h"
#include "cli/analysis/statistics.h"
#include "cli/base/command.h"
#include "cli/base/cpu.h"
#include "cli/measure/worker.h"

static void take_slice(struct member *member, uint32_t nanoseconds)
{
    struct measurement *measurement = member->measurement;
    worker_send(member->worker,
                json_pack("{ss sI si}", "op", "slice", "nanoseconds", (json_int_t)nanoseconds,
                          "round", (int)measurement->times->len));
    g_autoptr(json_t) answer = worker_receive(member->worker);
    const double sends = json_number(answer, "sends");
    const double elapsed = json_number(answer, "nanoseconds");
    if (*measurement->empty)
        return;
    if (!(sends > 0 && elapsed > 0))
        fail_with_finding("%s (%s) timed no sends", measurement->id.backend,
                          measurement->id.path->name);
    const double time = elapsed / sends;
    g_array_append_val(measurement->times, time);
    member->timed += elapsed;
}

static void take_round(struct process_set *set, const GPtrArray *order, bool backwards,
                       uint32_t nanoseconds)
{
    g_autofree double *readings = g_new(double, order->len + 1);
    readings[0] = sibling_read();
    for (guint turn = 0; turn < order->len; turn++) {
        struct member *member = order->pdata[backwards ? order->len - 1 - turn : turn];
        take_slice(member, nanoseconds);
        readings[turn + 1] = sibling_read();
        const double greater = fmax(readings[turn], readings[turn + 1]);
        g_array_append_val(member->measurement->sibling, greater);
    }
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
        const struct member *member = order->pdata[turn];
        if (*member->measurement->empty ||
            (member->timed >= allowance && member->measurement->times->len % set->stretches == 0))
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

static void take_counts(const struct member *member, const GPtrArray *counters)
{
    json_t *names = counters->len ? json_array() : NULL;
    for (guint index = 0; index < counters->len; index++)
        json_array_append_new(names, json_string(counters->pdata[index]));
    worker_send(member->worker, json_pack("{ss so*}", "op", "count", "counters", names));
    json_decref(worker_receive(member->worker));
}

/* Every stretch must get as many rounds as the others. A slice longer than usual is whole passes.
 */
static uint32_t count_stretches(const struct batch *batch, const struct schedule *schedule)
{
    if (batch->workload->is_cold)
        return WORKER_COLD_PARTS;
    const bool is_cut =
        batch->workload->is_replayed && schedule->slice_nanoseconds <= USUAL_SLICE_NANOSECONDS;
    uint32_t stretches = is_cut ? WORKER_MOST_STRETCHES : 1;
    while (schedule->rounds % stretches)
        stretches /= 2;
    return stretches;
}

void time_workers(const struct batch *batch, struct process_set *set, GPtrArray *members,
                  const struct schedule *schedule, GRand *random)
{
    set->stretches = count_stretches(batch, schedule);
    const struct opening opening = {.workload = batch->workload,
                                    .set = set->number,
                                    .seed = schedule->seed,
                                    .layout = g_rand_int(random),
                                    .cpu = schedule->cpu,
                                    .stretches = batch->workload->is_cold ? 0 : set->stretches};
    FOR_EACH (struct member, member, members) {
        member->worker = worker_start(member->subject, &opening, member->measurement);
        member->timed = 0;
    }
    FOR_EACH (const struct member, member, members)
        worker_await_opening(member->worker);
    g_autoptr(GPtrArray) order = g_ptr_array_copy(members, NULL, NULL);
    /* A worker is cold only once, so each round goes on to the next part of the trace. */
    const struct schedule once = {.cpu = schedule->cpu,
                                  .rounds = WORKER_COLD_PARTS,
                                  .slice_nanoseconds = 1,
                                  .counters = schedule->counters};
    schedule = batch->workload->is_cold ? &once : schedule;
    take_rounds(set, order, schedule, random);
    FOR_EACH (const struct member, member, members) {
        if (schedule->counters && !*member->measurement->empty)
            take_counts(member, schedule->counters);
        worker_stop(member->worker);
    }
}
