/* Each back end at its defaults; then the leaders with each parameter changed alone; then with
 * their best values together; then a race. */
#include "cli/measure/search.h"

#include "cli/analysis/statistics.h"
#include "cli/base/command.h"
#include "cli/build/checking.h"
#include "cli/build/points.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"

#include <stdio.h>

enum { HEAT_SETS = 4, VARIED_LEADERS = 3, MOST_IN_RACE = 12, RACE_SETS_FOR_EACH = 5 };
/* Parameters may bring a back end within the limit from this many times its size. */
enum { SHRINKABLE = 4 };
/* One that misses this often, and this many times as often as the best, is not timed. */
static const double HOPELESS_MISS_RATIO = 0.05, HOPELESS_FACTOR = 10;

static void take_census(const struct search *search, const GPtrArray *subjects, GPtrArray *entered)
{
    FOR_EACH (const struct subject, subject, subjects)
        g_ptr_array_add(
            entered, g_memdup2(&(struct candidate){NAN, subject, 0, 0}, sizeof(struct candidate)));
    FOR_EACH (struct workload_entry, workload, search->plan->workloads) {
        struct process_set *set =
            measure_exactly(subjects, workload, search->course.schedule.seed, "census");
        FOR_EACH (struct candidate, candidate, entered) {
            const json_t *figures = set_lane(set, candidate->subject->id)->figures;
            for (size_t index = 0; index < json_array_size(figures); index++) {
                const struct row row =
                    row_with_figure((struct row){0}, json_array_get(figures, index));
                if (row.metric == BYTES_METRIC)
                    candidate->bytes = fmax(candidate->bytes, row.figure.value);
                if (row.metric == metric_named("miss_ratio"))
                    candidate->miss_ratio = fmax(candidate->miss_ratio, row.figure.value);
            }
        }
        set_free(set);
    }
}

/* Builds and counts them, and returns those that are worth timing. */
static GPtrArray *enter(struct search *search, const GArray *choices, double most_bytes)
{
    g_autoptr(GPtrArray) subjects = subjects_choose(workspace_root(), choices, search->plan->paths,
                                                    search->plan->link == LINK_STATIC);
    subjects_build(subjects);
    search->course.floor = g_ptr_array_steal_index(subjects, 0);
    GPtrArray *entered = g_ptr_array_new();
    take_census(search, subjects, entered);
    g_ptr_array_extend(search->candidates, entered, NULL, NULL);
    double least = INFINITY;
    FOR_EACH (const struct candidate, candidate, search->candidates)
        least = candidate->bytes <= search->most_bytes ? fmin(least, candidate->miss_ratio) : least;
    for (guint index = entered->len; index-- > 0;) {
        const struct candidate *candidate = entered->pdata[index];
        if (candidate->bytes > most_bytes ||
            candidate->miss_ratio > fmax(HOPELESS_MISS_RATIO, HOPELESS_FACTOR * least))
            g_ptr_array_remove_index(entered, index);
    }
    return entered;
}

static uint32_t heat_sets(const struct search *search)
{
    return search->plan->sets ? MIN(search->plan->sets, HEAT_SETS) : HEAT_SETS;
}

/* Points have the C probe, so they have no `send` path. */
static bool can_vary(const struct subject *subject)
{
    return !subject->id.path->counted_on &&
           json_array_size(parameters_of(workspace_root(), subject->backend));
}

/* Where the back end has assembly, its defaults in C are among them, to set the others against. */
static GArray *neighbours_of(const struct subject *subject, const struct backend **reference)
{
    const struct backend *base = *reference = subject->backend;
    const json_t *parameters = parameters_of(workspace_root(), base);
    GArray *points = choices_new();
    for (size_t index = 0; index < json_array_size(parameters); index++) {
        const json_t *parameter = json_array_get(parameters, index);
        const char *name = json_text(parameter, "name");
        g_autoptr(GPtrArray) choices = parameter_choices(parameter);
        FOR_EACH (const char, value, choices) {
            const bool is_usual = g_str_equal(value, parameter_default(parameter));
            const bool stands_in =
                is_usual && *reference == base && g_str_equal(subject->probe, "assembly");
            if (json_object_get(base->parameters, name) || (is_usual && !stands_in))
                continue;
            const struct backend *point = point_with(workspace_root(), base, name, value);
            choices_put(points, (struct choice){point, subject->id.path, false});
            *reference = stands_in ? point : *reference;
        }
    }
    return points;
}

/* The best value of each parameter, from a heat's order. NULL unless that is a new point. */
static const struct backend *combine(const struct search *search, const GPtrArray *heat,
                                     const struct backend *base, const struct backend *reference)
{
    const struct backend *point = base;
    FOR_EACH (const struct candidate, candidate, heat) {
        json_t *settings = candidate->subject->backend->parameters;
        if (candidate->bytes > search->most_bytes)
            continue;
        if (candidate->subject->backend == reference)
            break;
        for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at)) {
            const char *name = json_object_iter_key(at);
            if (!json_object_get(point->parameters, name))
                point = point_with(workspace_root(), point, name, json_text(settings, name));
        }
    }
    return json_object_size(point->parameters) > json_object_size(base->parameters) + 1 ? point
                                                                                        : NULL;
}

/* Adds its best points to `finalists`. */
static void vary(struct search *search, struct candidate *leader, GPtrArray *finalists)
{
    const struct backend *reference = NULL;
    g_autoptr(GArray) points = neighbours_of(leader->subject, &reference);
    fprintf(stderr, "Varying %s: %u points\n", leader->subject->id.backend, points->len);
    g_autoptr(GPtrArray) heat = enter(search, points, search->most_bytes);
    if (!isnan(leader->time))
        add_once(heat, leader);
    run_heat(&search->course, heat, heat_sets(search));
    const struct backend *best = combine(search, heat, leader->subject->backend, reference);
    if (!best)
        return;
    g_array_set_size(points, 0);
    choices_put(points, (struct choice){best, leader->subject->id.path, false});
    g_ptr_array_extend_and_steal(finalists, enter(search, points, search->most_bytes));
}

GPtrArray *search_run(struct search *search, const GArray *choices)
{
    const struct run_plan *plan = search->plan;
    const int64_t deadline = g_get_monotonic_time() + (int64_t)(plan->time_limit * G_USEC_PER_SEC);
    FOR_EACH_ELEMENT (const struct choice, choice, choices)
        if (!plan->unchecked)
            check_once(choice->backend);
    fputs("Trying each back end at its defaults\n", stderr);
    g_autoptr(GPtrArray) heat = enter(search, choices, SHRINKABLE * search->most_bytes);
    if (!search->candidates->len)
        fail(STATUS_BAD_INPUT, "none of these back ends runs on those paths");
    FOR_EACH_ELEMENT (const struct choice, choice, choices) {
        bool is_tried = !choice->is_named;
        FOR_EACH (const struct candidate, candidate, search->candidates)
            is_tried |= choice_selects(choice, candidate->subject);
        if (!is_tried)
            fail(STATUS_BAD_INPUT, "%s runs on none of those paths; see --paths",
                 choice->backend->name);
    }
    run_heat(&search->course, heat, heat_sets(search));
    FOR_EACH (struct candidate, candidate, search->candidates)
        if (candidate->subject->backend->sha256)
            add_once(heat, candidate);

    GPtrArray *finalists = g_ptr_array_new();
    guint varied = 0;
    FOR_EACH (struct candidate, candidate, heat)
        if (can_vary(candidate->subject) &&
            (candidate->subject->backend->sha256 || varied++ < VARIED_LEADERS))
            vary(search, candidate, finalists);
    sort_by_time(search->candidates);
    FOR_EACH (const struct candidate, candidate, search->candidates)
        if (finalists->len < MOST_IN_RACE && !isnan(candidate->time) &&
            candidate->bytes <= search->most_bytes)
            add_once(finalists, candidate);
    if (!finalists->len)
        fail(STATUS_BAD_INPUT, "nothing that was tried runs within %.0f bytes", search->most_bytes);
    fprintf(stderr, "Racing %u of the %u that were tried\n", finalists->len,
            search->candidates->len);
    run_race(&search->course, finalists,
             RACE_SETS_FOR_EACH * (plan->sets ? plan->sets : USUAL_SETS), deadline);
    return finalists;
}

GPtrArray *search_front(const struct search *search, const GPtrArray *candidates)
{
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(struct cost));
    FOR_EACH (const struct candidate, candidate, candidates)
        g_array_append_vals(costs, &(struct cost){candidate->bytes, candidate->time}, 1);
    GPtrArray *front = g_ptr_array_new();
    FOR_EACH (const struct candidate, candidate, candidates)
        if (candidate->bytes <= search->most_bytes &&
            is_on_front((struct cost){candidate->bytes, candidate->time}, costs))
            add_once(front, candidate);
    return front;
}
