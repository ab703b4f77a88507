/* Workers tally each step of a trace. This adds the steps up by site, by selector and by class. */
#include "cli/measure/sampler.h"

#include "bench/worker/protocol.h"
#include "cli/analysis/difference.h"
#include "cli/base/format.h"
#include "cli/build/workloads.h"
#include "cli/measure/worker.h"

enum { MOST_NAMED = 5 };
enum grouping { BY_SITE, BY_SELECTOR, BY_CLASS, GROUPINGS };

struct total {
    double weight; /* First, for compare_numbers. */
    uint32_t number;
    double counts[2][WORKER_TALLIES];
};

static json_t *take_tally(const struct subject *subject, struct workload_entry *workload,
                          uint64_t seed)
{
    struct subject counted = *subject;
    counted.is_counted = true;
    struct process_set *set = set_new(workload->facts.name, 0);
    struct worker *worker =
        worker_start(&counted, &(struct opening){.workload = workload, .seed = seed},
                     set_add_measurement(set, subject->id));
    worker_send(worker, json_pack("{ss}", "op", "census"));
    worker_send(worker, json_pack("{ss}", "op", "tally"));
    json_decref(worker_receive(worker));
    g_autoptr(json_t) answer = worker_receive(worker);
    worker_stop(worker);
    set_free(set);
    return json_incref(json_object_get(answer, "tally"));
}

static double weight_of(const struct total *total)
{
    static const double weights[WORKER_TALLIES] = {[TALLY_SITE_HITS] = SITE_HIT_WEIGHT,
                                                   [TALLY_MISSES] = MISS_WEIGHT,
                                                   [TALLY_PROBE_STEPS] = PROBE_STEP_WEIGHT};
    double weight = 0;
    for (size_t kind = 0; kind < WORKER_TALLIES; kind++)
        weight += weights[kind] * fabs(total->counts[0][kind] - total->counts[1][kind]);
    return weight;
}

/* The lightest first. */
static GArray *add_up(const struct trace *trace, json_t *const tallies[2], enum grouping grouping)
{
    GArray *totals = g_array_new(false, true, sizeof(struct total));
    for (uint32_t index = 0; index < trace->step_count; index++) {
        const struct trace_step *step = &trace->steps[index];
        const uint32_t number = (uint32_t[]){step->site, step->selector, step->side}[grouping];
        if (step->kind == TRACE_NIL)
            continue;
        g_array_set_size(totals, MAX(totals->len, number + 1));
        struct total *total = &g_array_index(totals, struct total, number);
        total->number = number;
        for (size_t side = 0; side < 2; side++)
            for (size_t kind = 0; kind < WORKER_TALLIES; kind++)
                total->counts[side][kind] += json_number_value(
                    json_array_get(tallies[side], (size_t)index * WORKER_TALLIES + kind));
        total->weight = weight_of(total);
    }
    g_array_sort(totals, compare_numbers);
    return totals;
}

static const char *name_of(const struct trace *trace, enum grouping grouping, uint32_t number)
{
    if (grouping == BY_CLASS)
        return format_text("%s%s", trace->class_names[trace_class_of(number)],
                           trace_is_meta(number) ? " (class methods)" : "");
    return (grouping == BY_SITE ? trace->site_names : trace->selector_names)[number];
}

static json_t *both(const struct total *total, enum tally_kind kind)
{
    return json_pack("[II]", (json_int_t)total->counts[0][kind],
                     (json_int_t)total->counts[1][kind]);
}

static void add_heaviest(json_t *list, const struct trace *trace, const GArray *totals,
                         enum grouping grouping)
{
    static const char *const kinds[GROUPINGS] = {"site", "selector", "class"};
    double whole = 0;
    FOR_EACH_ELEMENT (const struct total, total, totals)
        whole += total->weight;
    for (guint rank = 0; rank < MIN(totals->len, MOST_NAMED); rank++) {
        const struct total *total = &g_array_index(totals, struct total, totals->len - 1 - rank);
        g_autofree char *name = g_utf8_make_valid(name_of(trace, grouping, total->number), -1);
        if (total->weight > 0)
            json_array_append_new(list, json_pack("{ss ss sf so so so so}", "kind", kinds[grouping],
                                                  "name", name, "share", total->weight / whole,
                                                  "sends", both(total, TALLY_SENDS), "site_hits",
                                                  both(total, TALLY_SITE_HITS), "probe_steps",
                                                  both(total, TALLY_PROBE_STEPS), "misses",
                                                  both(total, TALLY_MISSES)));
    }
}

/* How many sites had all, some or none of their hits answered by their own cell. */
static json_t *site_states(const GArray *sites)
{
    int all[2] = {0}, some[2] = {0}, none[2] = {0};
    FOR_EACH_ELEMENT (const struct total, site, sites)
        for (size_t side = 0; side < 2; side++) {
            const double hits = site->counts[side][TALLY_HITS],
                         own = site->counts[side][TALLY_SITE_HITS];
            (own >= hits ? all : own > 0 ? some : none)[side] += hits > 0;
        }
    return json_pack("{s[ii] s[ii] s[ii]}", "all", all[0], all[1], "some", some[0], some[1], "none",
                     none[0], none[1]);
}

json_t *attribute_difference(const struct subject *const subjects[2],
                             struct workload_entry *workload, uint64_t seed)
{
    if (!is_trace(workload->facts) || !subjects[0]->backend->source ||
        !subjects[1]->backend->source)
        return NULL;
    g_autoptr(json_t) first = take_tally(subjects[0], workload, seed);
    g_autoptr(json_t) second = take_tally(subjects[1], workload, seed);
    if (!json_array_size(first) || !json_array_size(second))
        return NULL;
    struct trace *trace = trace_from_argument(workload->argument);
    json_t *attribution = json_pack("{s[]}", "most");
    for (enum grouping grouping = 0; grouping < GROUPINGS; grouping++) {
        g_autoptr(GArray) totals = add_up(trace, (json_t *[]){first, second}, grouping);
        add_heaviest(json_object_get(attribution, "most"), trace, totals, grouping);
        if (grouping == BY_SITE)
            json_object_set_new(attribution, "sites", site_states(totals));
    }
    trace_free(trace);
    return attribution;
}
