/* Which of a plan's subjects are offered a whole program, and which of them it cannot do without.
 */
#include "cli/measure/plan.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/choice.h"
#include "cli/measure/recipe.h"

bool takes_programs(const struct subject *subject)
{
    return subject->id.path == LOOKUP_PATH && !subject->is_static &&
           (subject->backend->source || subject->backend->role == ROLE_PEER);
}

GPtrArray *program_subjects(const struct run_plan *plan)
{
    static struct subject gcc;
    if (!gcc.backend)
        gcc = subject_for_programs(backend_find(CPU_TIME_METRIC->usual_baseline));
    GPtrArray *subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, &gcc);
    FOR_EACH (struct subject, subject, plan->subjects)
        if (takes_programs(subject) && same_subject(subject->id, gcc.id))
            subjects->pdata[0] = subject;
        else if (takes_programs(subject))
            g_ptr_array_add(subjects, subject);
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
        if (obstacle && obstacle != last &&
            (!able || (is_needed && !program_is_shipped(batch->program)))) {
            causes = format_text("%s\n  on %s: %s", causes, subject->id.backend, obstacle);
            last = obstacle;
        }
    }
    if (*causes)
        fail(STATUS_BAD_INPUT, "%s cannot run%s", batch->workload->facts.name, causes);
}
