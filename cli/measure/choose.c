/* From the names in a plan to its workloads, subjects and baselines. */
#include "cli/base/command.h"
#include "cli/measure/plan.h"
#include "cli/measure/programs.h"

void plan_choose_workloads(struct plan *plan, const char *otherwise)
{
    if (!plan->workload_names->len && !plan->command)
        g_ptr_array_add(plan->workload_names, g_strdup(otherwise));
    g_autoptr(GPtrArray) all = workloads_choose(plan->workload_names);
    if (plan->command)
        workloads_add(all, program_of_command(plan->command));
    plan->workloads = g_ptr_array_new();
    plan->programs = g_ptr_array_new();
    g_autoptr(GChecksum) names = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint index = 0; index < all->len; index++) {
        struct workload_entry *entry = all->pdata[index];
        const bool whole = g_str_equal(entry->facts.kind, "program");
        if (!plan->shard || index % plan->shard_count == plan->shard - 1)
            g_ptr_array_add(whole ? plan->programs : plan->workloads, entry);
        g_checksum_update(names, (const guchar *)entry->facts.name,
                          (gssize)strlen(entry->facts.name) + 1);
    }
    plan->digest = format_text("%.16s", g_checksum_get_string(names));
}

static bool has_subject(const struct plan *plan, const struct backend *backend)
{
    for (guint index = 0; index < plan->subjects->len; index++)
        if (((const struct subject *)plan->subjects->pdata[index])->backend->name == backend->name)
            return true;
    return backend->role == ROLE_FLOOR;
}

static void add_static_subjects(struct plan *plan, const GPtrArray *backends,
                                const GPtrArray *paths)
{
    g_autoptr(GPtrArray) statics = subjects_choose(workspace_root(), backends, paths, "static");
    for (guint index = 0; index < statics->len; index++)
        if (((const struct subject *)statics->pdata[index])->backend->role != ROLE_PEER)
            g_ptr_array_add(plan->subjects, statics->pdata[index]);
}

static struct baseline choose_baseline(const struct plan *plan, const char *text)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint index = 0; index < plan->subjects->len; index++) {
        const char *name = ((const struct subject *)plan->subjects->pdata[index])->backend->name;
        if (!g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, (void *)name);
    }
    const struct baseline baseline = baseline_parse(text, (const char *const *)names->pdata);
    for (guint index = 0; index < plan->subjects->len; index++) {
        const struct subject *subject = plan->subjects->pdata[index];
        if (subject->backend->name == baseline.backend &&
            (!baseline.path || plan_path(plan, subject) == baseline.path))
            return baseline;
    }
    fail(STATUS_BAD_INPUT, "--versus %s: this run does not measure %s on that path", text,
         baseline.backend);
}

void plan_choose_subjects(struct plan *plan, const GPtrArray *backends)
{
    const GPtrArray *paths = plan->paths->len ? plan->paths : NULL;
    const bool both = g_str_equal(plan->link, "both");
    plan->subjects =
        subjects_choose(workspace_root(), backends, paths, both ? "shared" : plan->link);
    if (paths && plan->subjects->len == 1)
        fail(STATUS_BAD_INPUT, "none of these back ends runs on those paths; see 'sendlab list "
                               "backends', or leave out --paths");
    for (guint index = 0; index < backends->len; index++)
        if (!has_subject(plan, backends->pdata[index]))
            notice("%s is left out, since its technique runs on none of those paths",
                   ((const struct backend *)backends->pdata[index])->name);
    if (both)
        add_static_subjects(plan, backends, paths);
    plan->baselines = g_array_new(FALSE, FALSE, sizeof(struct baseline));
    for (guint index = 0; index < plan->versus->len; index++) {
        const struct baseline baseline = choose_baseline(plan, plan->versus->pdata[index]);
        g_array_append_val(plan->baselines, baseline);
    }
}

const char *plan_path(const struct plan *plan, const struct subject *subject)
{
    const bool marked = g_str_equal(plan->link, "both") && g_str_equal(subject->link, "static");
    g_autofree char *path = g_strconcat(subject->path, marked ? "-static" : "", NULL);
    return g_intern_string(path);
}
