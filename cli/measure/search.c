/* Each back end at its defaults; then the leaders with each parameter changed alone; then with
 * their best values together; then a race. */
#include "cli/measure/search.h"

#include "cli/analysis/statistics.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/checking.h"
#include "cli/build/points.h"
#include "cli/build/subjects.h"
#include "cli/build/workloads.h"
#include "cli/build/workspace.h"
#include "cli/measure/interpreter.h"

enum { VARIED_LEADERS = 3, MOST_IN_RACE = 12 };
/* Parameters may bring a back end within the limit from this many times its size. */
enum { SHRINKABLE = 4 };
/* One that misses this often, and this many times as often as the best, is not timed. */
static const double HOPELESS_MISS_RATIO = 0.05, HOPELESS_FACTOR = 10;

static GPtrArray *halves_of(const GPtrArray *workloads, enum trace_part part, const char *suffix)
{
    GPtrArray *halves = g_ptr_array_new();
    const char *folder = stage_folder(NULL);
    FOR_EACH (const struct workload_entry, whole, workloads) {
        if (!is_trace(whole->facts))
            fail("tune needs traces, and %s is none; 'sendlab record' makes one",
                 whole->facts.name);
        struct workload_entry *half = g_memdup2(whole, sizeof *whole);
        half->facts.name = half->facts.family = format_text("%s-%s", whole->facts.name, suffix);
        half->facts.summary = format_text("The %s half of %s", suffix, whole->facts.name);
        half->facts.hash = "";
        half->argument = format_text("%s/%u.trace", folder, halves->len);
        GError *error = NULL;
        struct trace *trace = trace_from_argument(whole->argument);
        struct trace *kept = trace_filter(trace, part, &error);
        if (!kept)
            fail("cannot halve %s: %s", whole->facts.name, error->message);
        trace_save(kept, TRACE_BINARY, half->argument);
        trace_free(kept);
        trace_free(trace);
        g_ptr_array_add(halves, half);
    }
    return halves;
}

static void take_census(const struct search *search, const GPtrArray *subjects, GPtrArray *entered)
{
    FOR_EACH (const struct subject, subject, subjects)
        g_ptr_array_add(entered, g_memdup2(&(struct tried){.subject = subject, .time = NAN},
                                           sizeof(struct tried)));
    FOR_EACH (struct workload_entry, workload, search->plan->workloads) {
        struct process_set *set =
            measure_exactly(subjects, workload, search->plan->schedule.seed, "census");
        FOR_EACH (struct tried, tried, entered) {
            tried->bytes = fmax(tried->bytes, census_figure(set, tried->subject, BYTES_METRIC));
            tried->miss_ratio = fmax(
                tried->miss_ratio, census_figure(set, tried->subject, metric_named("miss_ratio")));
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
    search->floor = g_ptr_array_steal_index(subjects, 0);
    GPtrArray *entered = g_ptr_array_new();
    take_census(search, subjects, entered);
    g_autoptr(GPtrArray) kinds = search->is_for_interpreter ? kinds_of(subjects) : NULL;
    for (guint index = 0; kinds && index < kinds->len; index++)
        ((struct tried *)entered->pdata[index])->kind = kinds->pdata[index];
    g_ptr_array_extend(search->tried, entered, NULL, NULL);
    double least = INFINITY;
    FOR_EACH (const struct tried, tried, search->tried)
        least = tried->bytes <= search->most_bytes ? fmin(least, tried->miss_ratio) : least;
    for (guint index = entered->len; index-- > 0;) {
        const struct tried *tried = entered->pdata[index];
        if (tried->bytes > most_bytes ||
            tried->miss_ratio > fmax(HOPELESS_MISS_RATIO, HOPELESS_FACTOR * least))
            g_ptr_array_remove_index(entered, index);
    }
    return entered;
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
    GArray *points = choices_new();
    FOR_EACH_JSON (parameter, parameters_of(workspace_root(), base)) {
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

/* The best value of each parameter, from the points in order of time. NULL unless that is a new
 * point. */
static const struct backend *combine(const struct search *search, const GPtrArray *timed,
                                     const struct backend *base, const struct backend *reference)
{
    const struct backend *point = base;
    FOR_EACH (const struct tried, tried, timed) {
        json_t *settings = tried->subject->backend->parameters;
        if (tried->bytes > search->most_bytes)
            continue;
        if (tried->subject->backend == reference)
            break;
        FOR_EACH_KEY (name, settings)
            if (!json_object_get(point->parameters, name))
                point = point_with(workspace_root(), point, name, json_text(settings, name));
    }
    return json_object_size(point->parameters) > json_object_size(base->parameters) + 1 ? point
                                                                                        : NULL;
}

/* Adds its best points to `finalists`. */
static void vary(struct search *search, struct tried *leader, GPtrArray *finalists)
{
    const struct backend *reference = NULL;
    g_autoptr(GArray) points = neighbours_of(leader->subject, &reference);
    fprintf(stderr, "Varying %s: %u points\n", leader->subject->id.backend, points->len);
    g_autoptr(GPtrArray) timed = enter(search, points, search->most_bytes);
    if (!isnan(leader->time))
        add_once(timed, leader);
    time_briefly(search, timed);
    const struct backend *best = combine(search, timed, leader->subject->backend, reference);
    /* The defaults were there only to be compared with. They are no point, and must not win as one.
     */
    FOR_EACH (struct tried, tried, timed)
        if (tried != leader && tried->subject->backend == reference)
            g_ptr_array_remove(search->tried, tried);
    if (!best)
        return;
    g_array_set_size(points, 0);
    choices_put(points, (struct choice){best, leader->subject->id.path, false});
    g_ptr_array_extend_and_steal(finalists, enter(search, points, search->most_bytes));
}

/* Whether it is the first in `list` of its kind, among those within `most_bytes`. */
static bool leads_its_kind(const struct tried *tried, const GPtrArray *list, double most_bytes)
{
    FOR_EACH (const struct tried, other, list)
        if (tried->kind && other->kind == tried->kind && other->bytes <= most_bytes)
            return other == tried;
    return false;
}

GPtrArray *search_run(struct search *search, const GArray *choices)
{
    const struct run_plan *plan = search->plan;
    search->start = g_get_monotonic_time();
    search->searched = halves_of(plan->workloads, TRACE_ODD_EIGHTHS, "searched");
    search->held_out = halves_of(plan->workloads, TRACE_EVEN_EIGHTHS, "held-out");
    search->tried = g_ptr_array_new();
    FOR_EACH_ELEMENT (const struct choice, choice, choices)
        if (!plan->unchecked)
            check_once(choice->backend);
    fputs("Trying each back end at its defaults\n", stderr);
    g_autoptr(GPtrArray) timed = enter(search, choices, SHRINKABLE * search->most_bytes);
    if (!search->tried->len)
        fail("none of these back ends runs on those paths");
    FOR_EACH_ELEMENT (const struct choice, choice, choices) {
        bool is_tried = !choice->is_named;
        FOR_EACH (const struct tried, tried, search->tried) {
            is_tried |= choice_selects(choice, tried->subject);
            if (!search->first_named && choice->is_named && choice_selects(choice, tried->subject))
                search->first_named = tried->subject;
        }
        if (!is_tried)
            fail("%s runs on none of those paths; see --paths", choice->backend->name);
    }
    time_briefly(search, timed);
    FOR_EACH (struct tried, tried, search->tried)
        if (tried->subject->backend->sha256)
            add_once(timed, tried);

    GPtrArray *finalists = g_ptr_array_new();
    guint varied = 0;
    FOR_EACH (struct tried, tried, timed)
        if (can_vary(tried->subject) &&
            (tried->subject->backend->sha256 || varied++ < VARIED_LEADERS ||
             leads_its_kind(tried, timed, INFINITY)))
            vary(search, tried, finalists);
    sort_by_time(search->tried);
    FOR_EACH (const struct tried, tried, search->tried)
        if (finalists->len < MOST_IN_RACE && !isnan(tried->time) &&
            tried->bytes <= search->most_bytes)
            add_once(finalists, tried);
    if (!finalists->len)
        fail("nothing that was tried runs within %.0f bytes", search->most_bytes);
    fprintf(stderr, "Racing %u of the %u that were tried\n", finalists->len, search->tried->len);
    run_race(search, finalists);
    g_autoptr(GPtrArray) front = search_front(search, search->tried);
    FOR_EACH (const struct tried, tried, front)
        add_once(finalists, tried);
    FOR_EACH (const struct tried, tried, search->tried)
        if (!isnan(tried->time) && leads_its_kind(tried, search->tried, search->most_bytes))
            add_once(finalists, tried);
    return finalists;
}

GPtrArray *search_front(const struct search *search, const GPtrArray *list)
{
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(struct cost));
    FOR_EACH (const struct tried, tried, list)
        g_array_append_vals(costs, &(struct cost){tried->bytes, tried->time}, 1);
    GPtrArray *front = g_ptr_array_new();
    FOR_EACH (const struct tried, tried, list)
        if (tried->bytes <= search->most_bytes &&
            is_on_front((struct cost){tried->bytes, tried->time}, costs))
            add_once(front, tried);
    return front;
}
