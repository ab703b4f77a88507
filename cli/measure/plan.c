/* From the names in a plan to its workloads and subjects. */
#include "cli/measure/plan.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/checking.h"
#include "cli/build/choice.h"
#include "cli/build/points.h"
#include "cli/build/workloads.h"
#include "cli/build/workspace.h"

const char *const linkage_names[] = {"shared", "static", "both", NULL};

static const char *only_trace(const GPtrArray *workloads)
{
    enum { MOST_NAMES = 3 };
    g_autoptr(GPtrArray) traces = g_ptr_array_new();
    FOR_EACH (const struct workload_entry, workload, workloads)
        if (is_trace(workload->facts))
            add_once(traces, workload->facts.name);
    if (traces->len != 1)
        fail("--vm-seconds is the time of one logged run, so --workloads must name one trace; it "
             "names %s",
             traces->len ? format_names(traces, MOST_NAMES) : "none");
    return traces->pdata[0];
}

void plan_begin(struct run_plan *plan)
{
    plan->destination = destination_claim(plan->out);
    if (plan->schedule.cpu == NO_CPU)
        plan->schedule.cpu = best_cpu(workspace_root());
    g_autoptr(GPtrArray) all = workloads_choose(plan->workload_names);
    if (plan->command)
        workloads_add_command(all, plan->command);
    if (plan->vm_seconds > 0)
        plan->logged_trace = only_trace(all);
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

static void note_asked(struct run_plan *plan, const GArray *choices)
{
    g_autoptr(GPtrArray) offered = subjects_choose(workspace_root(), choices, NULL, false);
    FOR_EACH_ELEMENT (const struct choice, choice, choices) {
        const struct subject *subject = first_selected(plan->subjects, choice);
        subject = subject ? subject : first_selected(offered, choice);
        if (choice->is_named && !subject)
            fail("%s does not run on the %s path", choice->backend->name, choice->path->name);
        if (choice->is_named && subject->backend->role != ROLE_FLOOR)
            add_once(plan->asked, subject);
        else if (!first_selected(plan->subjects, choice))
            notice("%s is left out, since its technique runs on none of those paths",
                   choice->backend->name);
    }
}

/* The first that is at its defaults, or else the first. Those that were named go before the rest.
 */
static const struct subject *choose_reference_subject(const struct run_plan *plan)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_copy(plan->asked, NULL, NULL);
    g_ptr_array_extend(candidates, plan->subjects, NULL, NULL);
    const struct subject *first = NULL;
    FOR_EACH (const struct subject, subject, candidates) {
        if (subject->id.path->plain == DIRECT_PATH ||
            !g_ptr_array_find(plan->subjects, subject, NULL))
            continue;
        if (has_defaults(subject->root, subject->backend))
            return subject;
        first = first ? first : subject;
    }
    return first;
}

void plan_choose_subjects(struct run_plan *plan, const GArray *choices)
{
    const char *root = workspace_root();
    plan->subjects = subjects_choose(root, choices, plan->paths, plan->link == LINK_STATIC);
    note_asked(plan, choices);
    if (plan->paths->len && plan->subjects->len == 1)
        fail("none of these back ends runs on those paths; see 'sendlab list "
             "backends', or leave out --paths");
    g_autoptr(GPtrArray) statics =
        plan->link == LINK_BOTH ? subjects_choose(root, choices, plan->paths, true) : NULL;
    for (guint index = 0; statics && index < statics->len; index++) {
        struct subject *subject = statics->pdata[index];
        subject->id.path = path_linked(subject->id.path, true);
        if (subject->is_static)
            g_ptr_array_add(plan->subjects, subject);
    }
    subjects_build(plan->subjects);
    plan->reference = plan->logged_trace ? choose_reference_subject(plan) : NULL;
    FOR_EACH (const struct subject, subject, plan->subjects)
        if (!plan->unchecked)
            check_once(subject->backend);
    for (guint index = 0; index < plan->versus->len; index++)
        plan->versus->pdata[index] = (void *)name_in_rows(plan->versus->pdata[index]);
}
