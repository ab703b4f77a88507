/* Arranges a run's rows for the plots and tables. */
#include "cli/analysis/view.h"

#include "cli/base/format.h"

#include <string.h>

static const struct subject *subject_of(struct view *view, struct subject_id wanted)
{
    FOR_EACH (const struct subject, subject, view->subjects)
        if (same_subject(subject->id, wanted))
            return subject;
    const json_t *entry = results_backend(view->results, wanted.backend);
    struct backend *backend = new_backend(wanted.backend, NULL, NULL, ROLE_USER);
    for (enum backend_role role = 0; role < ROLES; role++)
        if (results_has_role(view->results, wanted.backend, role))
            backend->role = role;
    if (*json_text(entry, "base"))
        backend->base = new_backend(json_text(entry, "base"), NULL, NULL, ROLE_USER);
    backend->parameters = json_object_get(entry, "parameters");

    struct subject *subject = g_new(struct subject, 1);
    *subject = (struct subject){.id = wanted, .backend = backend};
    subject->probe =
        is_peer(subject) ? g_intern_string("peer") : results_probe(view->results, wanted);
    g_ptr_array_add(view->subjects, subject);
    return subject;
}

static void set_time(struct view_workload *workload, const struct metric *time)
{
    workload->is_program = time == CPU_TIME_METRIC;
    workload->time = time;
    workload->ratio = results_usual_ratio(workload->results, workload->facts.name, time);
    workload->memory = metric_named(time->memory);
    workload->baseline = workload->is_program ? workload->ratio->versus : "the floor";
}

static struct view_workload *new_workload(const struct results *results, const char *name)
{
    struct view_workload *workload = g_new(struct view_workload, 1);
    *workload = (struct view_workload){.facts = results_workload(results, name),
                                       .results = results,
                                       .machine = json_text(results_machine(results, name), "name"),
                                       .subjects = g_ptr_array_new(),
                                       .metrics = g_ptr_array_new(),
                                       .parts = g_ptr_array_new(),
                                       .itself = g_ptr_array_new()};
    set_time(workload, TIME_METRIC);
    g_ptr_array_add(workload->parts, workload);
    g_ptr_array_add(workload->itself, workload);
    return workload;
}

/* NULL for one that stands alone, or with its family. */
static const struct suite *suite_in_view(const struct view_workload *workload)
{
    struct workload_facts facts = workload->facts;
    facts.kind = workload->is_program ? "program" : facts.kind;
    return is_our_own(facts.name) ? NULL : suite_of(facts);
}

/* The order of a report: each suite's mean and members, then our own programs, then the rest. */
static int rank_of(const struct view_workload *workload)
{
    const struct suite *suite = suite_in_view(workload);
    if (!suite)
        return G_MAXINT - is_our_own(workload->facts.name);
    return 2 * (int)(suite - suites) + !g_str_equal(workload->facts.kind, "mean");
}

static int compare_workloads(const void *left, const void *right)
{
    return rank_of(*(const struct view_workload *const *)left) -
           rank_of(*(const struct view_workload *const *)right);
}

static bool has_peer(const struct view_workload *workload)
{
    FOR_EACH (const struct subject, subject, workload->subjects)
        if (is_peer(subject))
            return true;
    return false;
}

static void collect_workloads(struct view *view)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    FOR_EACH (const struct row, row, view->results->rows) {
        struct view_workload *workload = g_hash_table_lookup(by_name, row->workload);
        if (!workload) {
            workload = new_workload(view->results, row->workload);
            g_hash_table_insert(by_name, (void *)row->workload, workload);
            g_ptr_array_add(view->workloads, workload);
        }
        add_once(workload->subjects, subject_of(view, row->subject));
        add_once(workload->metrics, row->metric);
        if (is_time(row->metric) || row->metric->ratio_of)
            set_time(workload, is_time(row->metric) ? row->metric : row->metric->ratio_of);
    }
    FOR_EACH (struct view_workload, workload, view->workloads)
        if (!workload->is_program &&
            !(has_peer(workload) && g_ptr_array_find(workload->metrics, MEMORY_METRIC, NULL)))
            workload->memory = BYTES_METRIC;
    g_ptr_array_sort(view->workloads, compare_workloads);
}

static const char *group_title(const struct view_workload *workload)
{
    const struct suite *suite = suite_in_view(workload);
    if (!suite)
        return *workload->facts.family ? workload->facts.family : workload->facts.name;
    return format_text("%s%s%s", suite->title, *workload->machine ? "@" : "", workload->machine);
}

static void collect_groups(struct view *view)
{
    g_autoptr(GHashTable) by_title = g_hash_table_new(NULL, NULL);
    FOR_EACH (struct view_workload, workload, view->workloads) {
        const char *title = group_title(workload);
        struct group *group = g_hash_table_lookup(by_title, title);
        if (!group) {
            group = g_new(struct group, 1);
            *group = (struct group){.title = title, .members = g_ptr_array_new()};
            g_hash_table_insert(by_title, (void *)title, group);
            g_ptr_array_add(view->groups, group);
        }
        if (g_str_equal(workload->facts.kind, "mean")) {
            group->mean = workload;
            workload->parts = group->members;
        } else {
            g_ptr_array_add(group->members, workload);
        }
        workload->group = group;
    }
    FOR_EACH (struct group, group, view->groups) {
        const struct suite *suite = group->mean ? suite_of(group->mean->facts) : NULL;
        FOR_EACH (struct view_workload, workload, view->workloads)
            if (suite && suite_has(suite, workload->facts) &&
                can_be_rebuilt(workload->facts.name) &&
                g_str_equal(workload->machine, group->mean->machine))
                add_once(group->members, workload);
        if (group->members->len == 0)
            g_ptr_array_add(group->members, (void *)group->mean);
        if (group->members->len == 1) {
            group->mean = group->members->pdata[0];
            group->title = group->mean->facts.name;
        }
    }
}

struct view *view_new(const struct results *results)
{
    struct view *view = g_new(struct view, 1);
    *view = (struct view){
        .results = results,
        .workloads = g_ptr_array_new(),
        .groups = g_ptr_array_new(),
        .subjects = g_ptr_array_new(),
    };
    collect_workloads(view);
    collect_groups(view);
    return view;
}

const struct row *view_row(const struct view_workload *workload, const struct subject *subject,
                           const struct metric *metric)
{
    return results_find(workload->results, workload->facts.name, subject->id, metric);
}

struct estimate view_estimate(const struct view_workload *workload, const struct subject *subject,
                              const struct metric *metric)
{
    /* The baseline need have no row of its ratio to itself. */
    if (metric == workload->ratio && subject->id.backend == metric->versus &&
        !view_row(workload, subject, metric))
        return (struct estimate){1, NAN, NAN};
    return results_estimate(workload->results, workload->facts.name, subject->id, metric);
}

const char *view_absence(const struct view_workload *workload, const struct subject *subject,
                         const struct metric *metric)
{
    if (isfinite(view_estimate(workload, subject, metric).value))
        return NULL;
    const struct row *row = view_row(workload, subject, metric);
    /* A subject that could not run at all may say so on its time alone. */
    if (!row)
        row = view_row(workload, subject, workload->time);
    return row && isnan(row->figure.value) && *row->note ? row->note
                                                         : g_intern_string("not measured");
}

const char *view_memory_title(const struct view_workload *workload)
{
    if (workload->memory != BYTES_METRIC)
        return workload->is_program ? "peak memory of the process" : "memory of the runtime";
    return has_peer(workload) ? DISPATCH_DATA_TITLE " (a peer: heap growth)" : DISPATCH_DATA_TITLE;
}

static int compare_standings(const void *left, const void *right)
{
    /* fmin turns NaN into the infinity that sorts last. */
    return compare_numbers(&(double){fmin(((const struct standing *)left)->value, INFINITY)},
                           &(double){fmin(((const struct standing *)right)->value, INFINITY)});
}

double view_mean(const GPtrArray *workloads, const struct subject *subject,
                 const struct metric *metric)
{
    double mean = 1;
    FOR_EACH (const struct view_workload, workload, workloads)
        mean *= pow(view_estimate(workload, subject, metric).value, 1.0 / workloads->len);
    return mean;
}

const struct metric *view_common_measure(const struct view_workload *workload,
                                         const GPtrArray *subjects)
{
    FOR_EACH (const struct subject, subject, subjects) {
        const struct path *first = ((const struct subject *)subjects->pdata[0])->id.path;
        if (workload->is_program ? subject->id.path != first
                                 : subject->id.path->is_static != first->is_static)
            return workload->time;
    }
    return workload->ratio;
}

GArray *view_rank(const GPtrArray *workloads, const GPtrArray *subjects,
                  const struct metric *metric)
{
    GArray *standings = g_array_new(false, false, sizeof(struct standing));
    FOR_EACH (const struct subject, subject, subjects) {
        const struct standing standing = {view_mean(workloads, subject, metric), subject};
        g_array_append_val(standings, standing);
    }
    g_array_sort(standings, compare_standings);
    return standings;
}
