/* From the names in a plan to its workloads and subjects. */
#include "cli/measure/plan.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/choice.h"
#include "cli/build/subjects.h"
#include "cli/build/workloads.h"
#include "cli/build/workspace.h"
#include "cli/measure/checking.h"

const char *const linkage_names[] = {"shared", "static", "both", NULL};

void plan_choose_workloads(struct run_plan *plan, const char *otherwise)
{
    if (!plan->workload_names->len && !plan->command)
        g_ptr_array_add(plan->workload_names, g_strdup(otherwise));
    g_autoptr(GPtrArray) all = workloads_choose(plan->workload_names);
    if (plan->command)
        workloads_add_command(all, plan->command);
    workloads_add_variants(all, plan->cold, plan->pressures);
    plan->workloads = g_ptr_array_new();
    g_autoptr(GChecksum) names = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint index = 0; index < all->len; index++) {
        struct workload_entry *entry = all->pdata[index];
        if (!plan->shard || index % plan->shard_count == plan->shard - 1)
            g_ptr_array_add(plan->workloads, entry);
        g_checksum_update(names, (const guchar *)entry->facts.name,
                          (gssize)strlen(entry->facts.name) + 1);
    }
    plan->digest = format_text("%.16s", g_checksum_get_string(names));
}

static bool has_subject(const struct run_plan *plan, const struct backend *backend)
{
    FOR_EACH (const struct subject, subject, plan->subjects)
        if (subject->id.backend == backend->name)
            return true;
    return false;
}

/* Rows name a file by its stem. */
static const char *baseline_as_named(const char *text)
{
    const char *path = NULL, *name = split_path(text, ':', &path);
    return is_file_argument(name)
               ? format_text("%s%s", backend_find(name)->name, text + strlen(name))
               : text;
}

void plan_choose_subjects(struct run_plan *plan, const GPtrArray *backends)
{
    const GPtrArray *paths = plan->paths->len ? plan->paths : NULL;
    plan->subjects = subjects_choose(workspace_root(), backends, paths, plan->link == LINK_STATIC);
    if (paths && plan->subjects->len == 1)
        fail(STATUS_BAD_INPUT, "none of these back ends runs on those paths; see 'sendlab list "
                               "backends', or leave out --paths");
    FOR_EACH (const struct backend, backend, backends)
        if (!has_subject(plan, backend))
            notice("%s is left out, since its technique runs on none of those paths",
                   backend->name);
    g_autoptr(GPtrArray) statics =
        plan->link == LINK_BOTH ? subjects_choose(workspace_root(), backends, paths, true) : NULL;
    for (guint index = 0; statics && index < statics->len; index++) {
        struct subject *subject = statics->pdata[index];
        subject->id.path = path_linked(subject->id.path, true);
        if (subject->is_static)
            g_ptr_array_add(plan->subjects, subject);
    }
    subjects_build(plan->subjects);
    FOR_EACH (const struct backend, backend, backends)
        if (!plan->unchecked)
            check_once(backend);
    for (guint index = 0; index < plan->versus->len; index++)
        plan->versus->pdata[index] = (void *)baseline_as_named(plan->versus->pdata[index]);
}
