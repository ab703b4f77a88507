/* Nothing here is timed, so several workers run at once. */
#include "cli/measure/sampler.h"
#include "cli/measure/worker.h"

#include <math.h>
#include <sys/personality.h>

enum { OTHER_PLACEMENTS = 4 };
/* Most designs miss alike wherever keys fall. On a trace this long, one other placement that
 * changes nothing is taken to show it. */
enum { LONG_TRACE_SENDS = 1000000 };

/* A back end may hash a class's address, and its misses must repeat. A container may refuse this.
 */
static struct worker *start_in_place(const struct subject *subject, const struct opening *opening,
                                     struct measurement *measurement)
{
    const unsigned long usual = (unsigned long)personality(0xffffffff);
    personality(usual | ADDR_NO_RANDOMIZE);
    struct worker *worker = worker_start(subject, opening, measurement);
    personality(usual);
    return worker;
}

static struct process_set *ask_each(const GPtrArray *subjects, const struct opening *opening,
                                    const char *op)
{
    struct process_set *set = set_new(opening->workload->facts.name, 0);
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    for (guint index = 0; index < subjects->len; index++) {
        while (workers->len < MIN(subjects->len, index + g_get_num_processors())) {
            const struct subject *subject = subjects->pdata[workers->len];
            struct worker *next = (g_str_equal(op, "census") ? start_in_place : worker_start)(
                subject, opening, set_add_measurement(set, subject->id));
            worker_send(next, json_pack("{ss}", "op", op));
            g_ptr_array_add(workers, next);
        }
        json_decref(worker_receive(workers->pdata[index]));
        worker_stop(workers->pdata[index]);
    }
    return set;
}

static const json_t *figure_named(const struct measurement *measurement, const char *metric)
{
    FOR_EACH_JSON (figure, measurement->figures)
        if (g_str_equal(json_text(figure, "metric"), metric))
            return figure;
    return NULL;
}

double census_figure(const struct process_set *set, const struct subject *subject,
                     const struct metric *metric)
{
    return json_number(figure_named(set_measurement(set, subject->id), metric->name), "value");
}

struct process_set *measure_exactly(const GPtrArray *subjects, struct workload_entry *workload,
                                    uint64_t seed, const char *op)
{
    return ask_each(subjects, &(struct opening){.workload = workload, .seed = seed}, op);
}

static bool is_movable(const json_t *figure)
{
    return json_is_true(json_object_get(figure, "movable"));
}

static bool is_worth_moving(const struct measurement *measurement)
{
    const json_t *misses = figure_named(measurement, "misses");
    const bool is_long =
        json_number(figure_named(measurement, "sends"), "value") >= LONG_TRACE_SENDS;
    const bool is_steady = json_number(misses, "low") >= json_number(misses, "high");
    return is_movable(misses) && !(is_long && is_steady);
}

static void widen(json_t *figure, double other, uint32_t placements)
{
    const struct estimate range = row_with_figure((struct row){0}, figure).figure;
    json_object_update_new(
        figure, json_pack("{sf sf so}", "low", fmin(fmin(range.low, range.value), other), "high",
                          fmax(fmax(range.high, range.value), other), "note",
                          json_sprintf("the range is over %u placements of the keys", placements)));
}

static void widen_all(const struct measurement *usual, const struct measurement *moved,
                      uint32_t placements)
{
    for (size_t index = 0; index < json_array_size(usual->figures); index++) {
        json_t *figure = json_array_get(usual->figures, index);
        const json_t *other = json_array_get(moved->figures, index);
        if (is_movable(figure) && is_movable(other))
            widen(figure, json_number(other, "value"), placements);
    }
}

void measure_placements(const struct process_set *census, const GPtrArray *subjects,
                        struct workload_entry *workload, uint64_t seed)
{
    struct opening opening = {.workload = workload, .seed = seed};
    for (opening.placement = 1; opening.placement <= OTHER_PLACEMENTS; opening.placement++) {
        g_autoptr(GPtrArray) movable = g_ptr_array_new();
        FOR_EACH (const struct subject, subject, subjects)
            if (is_worth_moving(set_measurement(census, subject->id)))
                g_ptr_array_add(movable, (void *)subject);
        struct process_set *moved = ask_each(movable, &opening, "census");
        FOR_EACH (const struct subject, subject, movable)
            widen_all(set_measurement(census, subject->id), set_measurement(moved, subject->id),
                      1 + opening.placement);
        set_free(moved);
    }
}
