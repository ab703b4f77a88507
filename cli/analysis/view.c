/* Arranges a run's rows for the plots and tables. */
#include "cli/analysis/view.h"

#include <math.h>
#include <string.h>

void add_once(GPtrArray *array, const void *item)
{
    if (!g_ptr_array_find(array, item, NULL))
        g_ptr_array_add(array, (void *)item);
}

struct style style_of(const json_t *entry, const char *backend, const char *path)
{
    const char *base = json_text(entry, "base"), *role = json_text(entry, "role");
    g_autofree char *kin = g_strdup(*base ? base : backend);
    if ((*base || g_str_equal(role, "twin")) && g_str_has_suffix(kin, "-c"))
        *strrchr(kin, '-') = '\0';
    return style_for(kin, path, g_str_equal(role, "peer"));
}

static const struct contender *contender_of(struct view *view, const struct row *row)
{
    const char *key = format_text("%s\n%s", row->backend, row->path);
    struct contender *contender = g_hash_table_lookup(view->contenders, key);
    if (contender)
        return contender;

    const json_t *entry = results_backend(view->results, row->backend);
    const bool is_peer = g_str_equal(json_text(entry, "role"), "peer");
    g_autofree char *path = g_strndup(row->path, strcspn(row->path, "-"));
    const char *probe = results_probe(view->results, row->backend, row->path);

    contender = g_new(struct contender, 1);
    *contender = (struct contender){
        .backend = row->backend,
        .path = row->path,
        .probe = is_peer  ? g_intern_string("peer")
                 : *probe ? probe
                          : results_probe(view->results, row->backend, path),
        .is_floor = g_str_equal(row->backend, "floor"),
        .is_peer = is_peer,
        .is_static = g_str_has_suffix(row->path, "-static"),
        .style = style_of(entry, row->backend, path),
        .base = json_text(entry, "base"),
        .parameters = json_object_get(entry, "parameters"),
    };
    g_hash_table_insert(view->contenders, (void *)key, contender);
    return contender;
}

static const char *machine_of(const struct results *results, const char *workload)
{
    const json_t *machines = json_object_get(results->manifest, "machines");
    for (size_t index = 0; index < json_array_size(machines); index++) {
        const char *name =
            json_string_value(json_object_get(json_array_get(machines, index), "name"));
        if (name && g_str_has_suffix(workload, format_text("@%s", name)))
            return g_intern_string(name);
    }
    return g_intern_string("");
}

static struct view_workload *new_workload(const struct results *results, const char *name)
{
    struct view_workload *workload = g_new(struct view_workload, 1);
    *workload = (struct view_workload){.facts = results_workload(results, name),
                                       .machine = machine_of(results, name),
                                       .ratio = "time_vs_floor",
                                       .time = "time",
                                       .memory = "bytes",
                                       .baseline = "the floor",
                                       .contenders = g_ptr_array_new(),
                                       .metrics = g_ptr_array_new(),
                                       .parts = g_ptr_array_new()};
    g_ptr_array_add(workload->parts, workload);
    return workload;
}

static void free_workload(void *pointer)
{
    struct view_workload *workload = pointer;
    g_ptr_array_unref(workload->contenders);
    g_ptr_array_unref(workload->metrics);
    g_ptr_array_unref(workload->parts);
    g_free(workload);
}

static void free_group(void *pointer)
{
    struct group *group = pointer;
    g_ptr_array_unref(group->members);
    g_free(group);
}

/* The order of a report. */
enum { TRACES_MEAN, TRACE, PROGRAMS_MEAN, PROGRAM, OWN_TRACE, SYNTHETIC };

static int rank_of(const struct view_workload *workload)
{
    const bool is_mean = g_str_equal(workload->facts.kind, "mean");
    if (workload->is_program)
        return is_mean ? PROGRAMS_MEAN : PROGRAM;
    if (is_own_trace(workload->facts.name))
        return OWN_TRACE;
    return is_mean ? TRACES_MEAN : g_str_equal(workload->facts.kind, "trace") ? TRACE : SYNTHETIC;
}

static int compare_workloads(const void *left, const void *right)
{
    return rank_of(*(const struct view_workload *const *)left) -
           rank_of(*(const struct view_workload *const *)right);
}

static void collect_workloads(struct view *view)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    for (unsigned index = 0; index < view->results->rows->len; index++) {
        const struct row *row = view->results->rows->pdata[index];
        struct view_workload *workload = g_hash_table_lookup(by_name, row->workload);
        if (!workload) {
            workload = new_workload(view->results, row->workload);
            g_hash_table_insert(by_name, (void *)row->workload, workload);
            g_ptr_array_add(view->workloads, workload);
        }
        add_once(workload->contenders, contender_of(view, row));
        add_once(workload->metrics, row->metric);
        if (g_str_has_prefix(row->metric, "cpu_time")) {
            workload->is_program = true;
            workload->ratio = "cpu_time_vs_gcc";
            workload->time = "cpu_time";
            workload->memory = "peak_memory";
            workload->baseline = "gcc";
        }
    }
    g_ptr_array_sort(view->workloads, compare_workloads);
}

static const char *group_title(const struct view_workload *workload)
{
    if (rank_of(workload) >= OWN_TRACE)
        return *workload->facts.family ? workload->facts.family : workload->facts.name;
    return format_text("%s%s%s", workload->is_program ? "whole programs" : "recorded traces",
                       *workload->machine ? "@" : "", workload->machine);
}

static void collect_groups(struct view *view)
{
    g_autoptr(GHashTable) by_title = g_hash_table_new(NULL, NULL);
    for (unsigned index = 0; index < view->workloads->len; index++) {
        struct view_workload *workload = view->workloads->pdata[index];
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
            g_ptr_array_unref(workload->parts);
            workload->parts = g_ptr_array_ref(group->members);
        } else {
            g_ptr_array_add(group->members, workload);
        }
    }
    for (unsigned index = 0; index < view->groups->len; index++) {
        struct group *group = view->groups->pdata[index];
        if (group->members->len == 0)
            g_ptr_array_add(group->members, (void *)group->mean);
        if (group->members->len == 1) {
            group->mean = group->members->pdata[0];
            group->title = group->mean->facts.name;
        }
    }
}

static void collect_samples(struct view *view)
{
    for (unsigned index = 0; index < view->results->samples->len; index++) {
        struct sample *sample = view->results->samples->pdata[index];
        const struct row *row = results_find(view->results, sample->workload, sample->backend,
                                             sample->path, sample->metric);
        GHashTable *by_set = g_hash_table_lookup(view->samples, row);
        if (!by_set) {
            by_set = g_hash_table_new(g_int_hash, g_int_equal);
            g_hash_table_insert(view->samples, (void *)row, by_set);
        }
        if (row && sample->value > 0)
            g_hash_table_insert(by_set, &sample->set, sample);
    }
}

struct view *view_new(const struct results *results)
{
    struct view *view = g_new(struct view, 1);
    *view = (struct view){
        .results = results,
        .workloads = g_ptr_array_new_with_free_func(free_workload),
        .groups = g_ptr_array_new_with_free_func(free_group),
        .contenders = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .samples = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
    };
    collect_workloads(view);
    collect_groups(view);
    collect_samples(view);
    return view;
}

void view_free(struct view *view)
{
    g_ptr_array_unref(view->workloads);
    g_ptr_array_unref(view->groups);
    g_hash_table_unref(view->contenders);
    g_hash_table_unref(view->samples);
    g_free(view);
}

const struct row *view_row(const struct view *view, const struct view_workload *workload,
                           const struct contender *contender, const char *metric)
{
    return results_find(view->results, workload->facts.name, contender->backend, contender->path,
                        metric);
}

struct estimate view_estimate(const struct view *view, const struct view_workload *workload,
                              const struct contender *contender, const char *metric)
{
    const struct row *row = view_row(view, workload, contender, metric);
    if (row)
        return (struct estimate){row->value, row->low, row->high};
    /* The baseline has no row of its ratio to itself. */
    const bool is_baseline =
        workload->is_program ? g_str_equal(contender->backend, "gcc") : contender->is_floor;
    return (struct estimate){is_baseline && g_str_equal(metric, workload->ratio) ? 1 : NAN, NAN,
                             NAN};
}

const char *view_absence(const struct view *view, const struct view_workload *workload,
                         const struct contender *contender, const char *metric)
{
    if (isfinite(view_estimate(view, workload, contender, metric).value))
        return NULL;
    const struct row *row = view_row(view, workload, contender, metric);
    /* A subject that could not run at all may say so on its time alone. */
    if (!row)
        row = view_row(view, workload, contender, workload->time);
    return row && isnan(row->value) && *row->note ? row->note : g_intern_string("not measured");
}
