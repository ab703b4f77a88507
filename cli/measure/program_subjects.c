/* Which of a plan's subjects are offered a whole program, and which it cannot do without. */
#include "cli/measure/plan.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/choice.h"
#include "cli/measure/recipe.h"

/* An adapter gives its runtime one path, and the runtime's programs go under that. */
bool takes_programs(const struct subject *subject)
{
    const struct backend *backend = subject->backend;
    if (backend->role == ROLE_PEER)
        return subject->id.path == LOOKUP_PATH || g_strcmp0(backend->adapter, "sendlab") != 0;
    return backend->source && subject->id.path == LOOKUP_PATH && !subject->is_static;
}

GPtrArray *program_subjects(const struct run_plan *plan)
{
    static struct subject gcc;
    if (!gcc.backend)
        gcc = subject_for_programs(backend_find(CPU_TIME_METRIC->usual_baseline));
    GPtrArray *subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, &gcc);
    g_autoptr(GPtrArray) in_order = g_ptr_array_copy(plan->asked, NULL, NULL);
    g_ptr_array_extend(in_order, plan->subjects, NULL, NULL);
    FOR_EACH (struct subject, subject, in_order) {
        if (!takes_programs(subject) || !g_ptr_array_find(plan->subjects, subject, NULL))
            continue;
        if (subject->id.backend == gcc.id.backend)
            subjects->pdata[0] = subject;
        else
            add_once(subjects, subject);
    }
    return subjects;
}

void require_comparison(const struct batch *batch, const GPtrArray *subjects)
{
    const guint able = batch->members->len;
    const bool is_for_gcc = !program_obstacle(batch->program, subjects->pdata[0], 0);
    const char *causes = "", *last = NULL;
    FOR_EACH (const struct subject, subject, subjects) {
        const char *obstacle = program_obstacle(batch->program, subject, 0);
        const bool is_needed =
            subject->backend->source ? is_for_gcc : subject->backend->library && able < 2;
        if (!obstacle || (able && (!is_needed || program_is_shipped(batch->program))))
            continue;
        causes = obstacle == last
                     ? format_text("%s; likewise on %s", causes, subject->id.backend)
                     : format_text("%s\n  on %s: %s", causes, subject->id.backend, obstacle);
        last = obstacle;
    }
    if (*causes)
        fail("%s cannot run%s", batch->workload->facts.name, causes);
}
