/* A race looks many times and corrects for none of them, so its winner needs confirming afresh. */
#include "cli/measure/race.h"

#include "cli/analysis/pairing.h"

/* The fewest that give an interval. */
enum { FIRST_SETS = 6 };

struct estimate ratio_over(const struct results *results, const GPtrArray *workloads,
                           struct subject_id subject, struct subject_id baseline)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree struct estimate *estimates = g_new0(struct estimate, workloads->len);
    g_autofree struct series *series = g_new0(struct series, workloads->len);
    FOR_EACH (const struct workload_entry, workload, workloads) {
        const char *name = workload->facts.name;
        GArray *samples = paired_samples((struct pair){results, name, subject, baseline});
        estimates[owned->len] = estimate_times(results, name, samples, USUAL_CONFIDENCE);
        series[owned->len] = series_of(samples);
        g_ptr_array_add(owned, samples);
    }
    return workloads->len == 1 ? *estimates
                               : estimate_geometric_mean(estimates, series, workloads->len);
}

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
        struct contest *contest = contest_of_workers(workload);
        contest_enter(contest, course->floor, true);
        FOR_EACH (const struct candidate, candidate, candidates)
            contest_enter(contest, candidate->subject, false);
        g_ptr_array_add(contests, contest);
    }
    sampler_run(
        &(struct sampler){.results = results, .schedule = course->schedule, .most_sets = sets},
        contests);
    FOR_EACH (struct candidate, candidate, candidates)
        candidate->time =
            ratio_over(results, course->workloads, candidate->subject->id, course->floor->id).value;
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
            if (ratio_over(results, course->workloads, rival->subject->id, leader->subject->id)
                    .low > 1)
                g_ptr_array_remove_index(candidates, place);
        }
        if (g_get_monotonic_time() > deadline)
            break;
    }
    results_free(results);
}
