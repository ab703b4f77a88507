/* The scheduler: workers stay alive together on one CPU and take turns in short slices, so that
 * whatever slows the machine slows them all, and cancels in their ratios. */
#include "cli/analysis/statistics.h"
#include "cli/base/command.h"
#include "cli/measure/worker.h"

#include <math.h>
#include <sched.h>

/* One worker's place in the turns. The first lanes are the subjects; the floor's copies follow. */
struct lane {
    const struct subject *subject;
    guint copy;            /* 0 for the subject's first lane. */
    struct worker *worker; /* While a set runs. */
    double timed;          /* Nanoseconds, in this set. */
    const char *empty;
    const char *hash;
    GArray *slices; /* Nanoseconds a send, round by round and set by set; NAN if it sat out. */
    json_t *counts;
};

struct timing {
    struct workload_entry *workload;
    struct schedule schedule;
    GRand *random;
    guint lane_count;
    struct lane lanes[];
};

static void add_lane(struct timing *timing, const struct subject *subject, guint copy)
{
    timing->lanes[timing->lane_count++] =
        (struct lane){.subject = subject,
                      .copy = copy,
                      .hash = "",
                      .slices = g_array_new(FALSE, FALSE, sizeof(double)),
                      .counts = json_array()};
}

struct timing *timing_new(const GPtrArray *subjects, struct workload_entry *workload,
                          const struct schedule *schedule)
{
    const size_t most_lanes = (size_t)subjects->len * MAX(1, schedule->floors);
    struct timing *timing = g_malloc0(sizeof *timing + most_lanes * sizeof *timing->lanes);
    /* The name is in the seed so that a shard repeats what the whole run would do. */
    const guint32 seeds[] = {(guint32)schedule->seed, (guint32)(schedule->seed >> 32),
                             g_str_hash(workload->facts.name)};
    timing->workload = workload;
    timing->schedule = *schedule;
    timing->random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    for (guint index = 0; index < subjects->len; index++)
        add_lane(timing, subjects->pdata[index], 0);
    for (guint index = 0; index < subjects->len; index++) {
        const struct subject *subject = subjects->pdata[index];
        for (guint copy = 1; subject->backend->role == ROLE_FLOOR && copy < schedule->floors;
             copy++)
            add_lane(timing, subject, copy);
    }
    return timing;
}

void timing_free(struct timing *timing)
{
    for (guint index = 0; index < timing->lane_count; index++) {
        g_array_unref(timing->lanes[index].slices);
        json_decref(timing->lanes[index].counts);
    }
    g_rand_free(timing->random);
    g_free(timing);
}

static void shuffle(GPtrArray *lanes, GRand *random)
{
    for (guint left = lanes->len; left > 1; left--) {
        const gint32 chosen = g_rand_int_range(random, 0, (gint32)left);
        void *last = lanes->pdata[left - 1];
        lanes->pdata[left - 1] = lanes->pdata[chosen];
        lanes->pdata[chosen] = last;
    }
}

static json_t *receive(struct lane *lane)
{
    json_t *answer = worker_receive(lane->worker);
    if (json_object_get(answer, "empty"))
        lane->empty = json_text(answer, "empty");
    return answer;
}

static void take_slice(struct lane *lane, uint32_t nanoseconds)
{
    if (lane->empty)
        return;
    worker_send(lane->worker,
                json_pack("{ss sI}", "op", "slice", "nanoseconds", (json_int_t)nanoseconds));
    g_autoptr(json_t) answer = receive(lane);
    const double sends = json_number_value(json_object_get(answer, "sends"));
    const double elapsed = json_number_value(json_object_get(answer, "nanoseconds"));
    if (!lane->empty && !(sends > 0 && elapsed > 0))
        fail(STATUS_FINDING, "%s (%s) timed no sends", lane->subject->label, lane->subject->path);
    const double time = elapsed / sends;
    g_array_append_val(lane->slices, time);
    lane->timed += elapsed;
}

/* A round and its mirror image give every subject the same mean place in time. */
static void take_two_rounds(const struct timing *timing, GPtrArray *order)
{
    const struct schedule *schedule = &timing->schedule;
    const double allowance = 2.0 * schedule->rounds * schedule->slice_nanoseconds;
    g_autoptr(GPtrArray) playing = g_ptr_array_new();
    shuffle(order, timing->random);
    for (guint turn = 0; turn < order->len; turn++) {
        struct lane *lane = order->pdata[turn];
        if (schedule->rest_the_slow && lane->timed >= allowance)
            g_array_append_vals(lane->slices, (const double[]){NAN, NAN}, 2);
        else
            g_ptr_array_add(playing, lane);
    }
    for (guint turn = 0; turn < playing->len; turn++)
        take_slice(playing->pdata[turn], schedule->slice_nanoseconds);
    for (guint turn = playing->len; turn-- > 0;)
        take_slice(playing->pdata[turn], schedule->slice_nanoseconds);
}

/* The scheduler joins the workers meanwhile. From another CPU it would leave theirs idle between
 * slices, and waking a CPU disturbs the slice that follows. */
static void take_rounds(const struct timing *timing, GPtrArray *order)
{
    cpu_set_t allowed;
    cpu_set_t shared;
    CPU_ZERO(&shared);
    CPU_SET((size_t)timing->schedule.cpu, &shared);
    const bool moved = sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
                       sched_setaffinity(0, sizeof shared, &shared) == 0;
    for (uint32_t round = 0; round < timing->schedule.rounds; round += 2)
        take_two_rounds(timing, order);
    if (moved)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

static void take_counts(struct lane *lane, const GPtrArray *counters)
{
    json_t *request = json_pack("{ss}", "op", "count");
    if (counters->len) {
        json_t *names = json_array();
        for (guint index = 0; index < counters->len; index++)
            json_array_append_new(names, json_string(counters->pdata[index]));
        json_object_set_new(request, "counters", names);
    }
    worker_send(lane->worker, request);
    g_autoptr(json_t) answer = worker_receive(lane->worker);
    json_array_append(lane->counts, json_object_get(answer, "metrics"));
}

void timing_add_set(struct timing *timing)
{
    const struct schedule *schedule = &timing->schedule;
    const uint32_t layout = g_rand_int(timing->random);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (guint index = 0; index < timing->lane_count; index++)
        if (!timing->lanes[index].empty)
            g_ptr_array_add(order, &timing->lanes[index]);

    shuffle(order, timing->random);
    for (guint turn = 0; turn < order->len; turn++) {
        struct lane *lane = order->pdata[turn];
        lane->timed = 0;
        lane->worker = worker_start(lane->subject, timing->workload, schedule->seed,
                                    layout + lane->copy, schedule->cpu);
    }
    for (guint turn = 0; turn < order->len; turn++) {
        struct lane *lane = order->pdata[turn];
        g_autoptr(json_t) answer = receive(lane);
        lane->hash = json_text(answer, "hash");
    }

    take_rounds(timing, order);

    for (guint turn = 0; turn < order->len; turn++) {
        struct lane *lane = order->pdata[turn];
        if (schedule->counters && !lane->empty && !lane->copy)
            take_counts(lane, schedule->counters);
        worker_stop(lane->worker);
    }
}

const char *timing_empty(const struct timing *timing, guint subject)
{
    return timing->lanes[subject].empty;
}

const char *timing_hash(const struct timing *timing, guint subject)
{
    return timing->lanes[subject].hash;
}

const json_t *timing_counts(const struct timing *timing, guint subject)
{
    return timing->lanes[subject].counts;
}

/* The median over a subject's copies, or NAN if they all sat that round out. */
static double time_in_round(const struct timing *timing, const struct lane *lane, guint round)
{
    g_autofree double *times = g_new(double, timing->lane_count);
    size_t count = 0;
    for (const struct lane *other = lane; other < timing->lanes + timing->lane_count; other++) {
        if (other != lane && !(other->copy && other->subject == lane->subject))
            continue;
        times[count] = g_array_index(other->slices, double, round);
        if (!isnan(times[count]))
            count++;
    }
    return estimate_ratio(times, count, USUAL_CONFIDENCE).value;
}

static GArray *median_of_each_set(const struct timing *timing, const struct lane *lane,
                                  const struct lane *baseline)
{
    const uint32_t rounds = timing->schedule.rounds;
    GArray *medians = g_array_new(FALSE, FALSE, sizeof(double));
    if (lane->empty || (baseline && baseline->empty))
        return medians;
    g_autofree double *values = g_new(double, rounds);
    for (guint first = 0; first < lane->slices->len; first += rounds) {
        size_t count = 0;
        for (guint round = first; round < first + rounds; round++) {
            values[count] = time_in_round(timing, lane, round) /
                            (baseline ? time_in_round(timing, baseline, round) : 1);
            if (!isnan(values[count]))
                count++;
        }
        const double middle = estimate_ratio(values, count, USUAL_CONFIDENCE).value;
        g_array_append_val(medians, middle);
    }
    return medians;
}

GArray *timing_times(const struct timing *timing, guint subject)
{
    return median_of_each_set(timing, &timing->lanes[subject], NULL);
}

GArray *timing_ratios(const struct timing *timing, guint subject, guint baseline)
{
    return median_of_each_set(timing, &timing->lanes[subject], &timing->lanes[baseline]);
}
