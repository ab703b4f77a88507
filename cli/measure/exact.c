/* Nothing here is timed, so several workers run at once. */
#include "cli/measure/sampler.h"
#include "cli/measure/worker.h"

struct process_set *measure_exactly(const GPtrArray *subjects, struct workload_entry *workload,
                                    uint64_t seed, const char *op)
{
    const struct opening opening = {.workload = workload, .seed = seed, .cpu = ANY_CPU};
    struct process_set *set = set_new(workload->facts.name, 0);
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    for (guint index = 0; index < subjects->len; index++) {
        while (workers->len < MIN(subjects->len, index + g_get_num_processors())) {
            const struct subject *subject = subjects->pdata[workers->len];
            struct worker *next =
                worker_start(subject, &opening, set_add_measurement(set, subject->id));
            worker_send(next, json_pack("{ss}", "op", op));
            g_ptr_array_add(workers, next);
        }
        json_decref(worker_receive(workers->pdata[index]));
        worker_stop(workers->pdata[index]);
    }
    return set;
}

double census_figure(const struct process_set *set, const struct subject *subject,
                     const struct metric *metric)
{
    const json_t *figures = set_measurement(set, subject->id)->figures;
    for (size_t index = 0; index < json_array_size(figures); index++) {
        const struct row row = row_with_figure((struct row){0}, json_array_get(figures, index));
        if (row.metric == metric)
            return row.figure.value;
    }
    return NAN;
}
