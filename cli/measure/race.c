/* A race looks many times and corrects for none of them, so its winner needs confirming afresh. */
#include "cli/measure/race.h"

#include "cli/analysis/pairing.h"

/* The fewest that give an interval. */
enum { FIRST_SETS = 6 };

static int compare_times(const void *left, const void *right)
{
    /* fmin turns NAN into the infinity that sorts last. */
    return compare_numbers(
        &(double){fmin((*(const struct candidate *const *)left)->time, INFINITY)},
        &(double){fmin((*(const struct candidate *const *)right)->time, INFINITY)});
}

void sort_by_time(GPtrArray *candidates)
{
    g_ptr_array_sort(candidates, compare_times);
}

static void take_sets(const struct course *course, GPtrArray *candidates, struct results *results,
                      uint32_t sets)
{
    g_autoptr(GPtrArray) contests = g_ptr_array_new_with_free_func(contest_free);
    FOR_EACH (struct workload_entry, workload, course->workloads) {
        struct contest *contest = contest_new(workload);
        contest_enter(contest, course->floor, true);
        FOR_EACH (const struct candidate, candidate, candidates)
            contest_enter(contest, candidate->subject, false);
        g_ptr_array_add(contests, contest);
    }
    sampler_run(
        &(struct sampler){.results = results, .schedule = course->schedule, .most_sets = sets},
        contests);
    FOR_EACH (struct candidate, candidate, candidates)
        candidate->time = paired_mean(results, course->workloads, candidate->subject->id,
                                      course->floor->id, ALL_SETS)
                              .value;
    sort_by_time(candidates);
}

void run_heat(const struct course *course, GPtrArray *candidates, uint32_t sets)
{
    struct results *results = results_new();
    if (candidates->len)
        take_sets(course, candidates, results, sets);
    results_free(results);
}

void run_race(const struct course *course, GPtrArray *candidates, uint32_t most_sets,
              int64_t deadline)
{
    struct results *results = results_new();
    for (uint32_t sets = MIN(FIRST_SETS, most_sets); candidates->len > 1 && sets <= most_sets;
         sets *= 2) {
        take_sets(course, candidates, results, sets);
        const struct candidate *leader = candidates->pdata[0];
        for (guint place = candidates->len; place-- > 1;) {
            const struct candidate *rival = candidates->pdata[place];
            if (paired_mean(results, course->workloads, rival->subject->id, leader->subject->id,
                            ALL_SETS)
                    .low > 1)
                g_ptr_array_remove_index(candidates, place);
        }
        if (g_get_monotonic_time() > deadline)
            break;
    }
    results_free(results);
}
