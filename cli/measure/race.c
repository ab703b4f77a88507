/* A race looks many times and corrects for none of them, so its winner needs confirming afresh. */
#include "cli/measure/search.h"

#include "cli/analysis/pairing.h"
#include "cli/base/format.h"
#include "cli/build/workloads.h"

#include <stdio.h>

/* A race starts with the fewest sets that give an interval, and may take a multiple of a run's. */
enum { BRIEF_SETS = 4, FIRST_SETS = 6, RACE_FACTOR = 5 };

static int compare_times(const void *left, const void *right)
{
    /* fmin turns NAN into the infinity that sorts last. */
    return compare_numbers(&(double){fmin((*(const struct tried *const *)left)->time, INFINITY)},
                           &(double){fmin((*(const struct tried *const *)right)->time, INFINITY)});
}

void sort_by_time(GPtrArray *list)
{
    g_ptr_array_sort(list, compare_times);
}

static void note_times(const struct search *search, GPtrArray *list, const struct results *results,
                       const GPtrArray *workloads)
{
    FOR_EACH (struct tried, tried, list)
        tried->time =
            paired_mean(results, workloads, tried->subject->id, search->floor->id, ALL_SETS).value;
    sort_by_time(list);
}

static double seconds_spent(const struct search *search)
{
    return (double)(g_get_monotonic_time() - search->start) / G_USEC_PER_SEC;
}

static uint32_t sets_of_a_run(const struct search *search)
{
    return search->plan->sets ? search->plan->sets : USUAL_SETS;
}

static void take_sets(const struct search *search, GPtrArray *list, struct results *results,
                      uint32_t sets)
{
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(batch_free);
    FOR_EACH (struct workload_entry, workload, search->searched) {
        struct batch *batch = batch_new(workload);
        batch_enter(batch, search->floor, true);
        FOR_EACH (const struct tried, tried, list)
            batch_enter(batch, tried->subject, false);
        g_ptr_array_add(batches, batch);
    }
    struct schedule schedule = search->plan->schedule;
    schedule.counters = NULL;
    sampler_run(&(struct sampler){.results = results, .schedule = schedule, .most_sets = sets},
                batches);
    note_times(search, list, results, search->searched);
}

void time_briefly(const struct search *search, GPtrArray *list)
{
    struct results *results = results_new();
    if (list->len)
        take_sets(search, list, results, MIN(sets_of_a_run(search), BRIEF_SETS));
    results_free(results);
}

void run_race(const struct search *search, GPtrArray *list)
{
    const uint32_t most_sets = RACE_FACTOR * sets_of_a_run(search);
    struct results *results = results_new();
    for (uint32_t sets = MIN(FIRST_SETS, most_sets); list->len > 1 && sets <= most_sets;
         sets *= 2) {
        take_sets(search, list, results, sets);
        const struct tried *leader = list->pdata[0];
        for (guint place = list->len; place-- > 1;) {
            const struct tried *rival = list->pdata[place];
            if (paired_mean(results, search->searched, rival->subject->id, leader->subject->id,
                            ALL_SETS)
                    .low > 1)
                g_ptr_array_remove_index(list, place);
        }
        if (seconds_spent(search) > search->plan->time_limit / 2)
            break;
    }
    results_free(results);
}

/* The winner's worth is set against the first back end that was named, or else its own defaults,
 * and against the slowest that was timed. Neither need be a finalist. */
static void add_yardsticks(struct run_plan *plan, const struct search *search,
                           const struct subject *winner)
{
    const struct tried *slowest = NULL;
    plan->reference = search->first_named ? search->first_named : winner;
    FOR_EACH (const struct tried, tried, search->tried) {
        if (!search->first_named && tried->subject->backend == winner->backend->base &&
            tried->subject->id.path == winner->id.path)
            plan->reference = tried->subject;
        if (!isnan(tried->time) && (!slowest || tried->time > slowest->time))
            slowest = tried;
    }
    add_once(plan->subjects, plan->reference);
    if (slowest)
        add_once(plan->subjects, slowest->subject);
}

struct results *confirm_winner(const struct search *search, GPtrArray *finalists)
{
    const struct subject *best = ((const struct tried *)finalists->pdata[0])->subject;
    const struct subject_id winner = best->id;
    struct run_plan plan = *search->plan;
    plan.time_limit = fmax(0, plan.time_limit - seconds_spent(search));
    plan.schedule.seed++;
    plan.has_no_means = true;
    plan.workloads = g_ptr_array_copy(plan.workloads, NULL, NULL);
    workloads_add_variants(plan.workloads, search->confirms_cold, plan.pressures);
    g_ptr_array_extend(plan.workloads, search->held_out, NULL, NULL);
    plan.subjects = g_ptr_array_new();
    add_once(plan.subjects, search->floor);
    FOR_EACH (const struct tried, tried, finalists)
        add_once(plan.subjects, tried->subject);
    if (plan.logged_trace)
        add_yardsticks(&plan, search, best);
    add_once(plan.versus, format_text("%s:%s", winner.backend, winner.path->name));
    fprintf(stderr, "Confirming %s\n", winner.backend);
    struct results *results = plan_measure(&plan);
    note_times(search, finalists, results, search->plan->workloads);
    return results;
}
