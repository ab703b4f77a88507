/* Which of a plan's subjects are offered a whole program, and which it cannot do without. */
#include "cli/measure/plan.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/choice.h"
#include "cli/build/foundation.h"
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

bool needs_rebuild(const struct subject *subject)
{
    return subject->backend->source && subject->id.path->compiler && !subject->is_static;
}

/* A copy of it that runs its own build of the programs, or NULL. */
static const struct subject *on_rebuilt(const struct run_plan *plan, struct subject subject)
{
    subject.foundation =
        foundation_for(&subject, !g_ptr_array_find_with_equal_func(plan->workload_names, "all",
                                                                   g_str_equal, NULL));
    return subject.foundation ? g_memdup2(&subject, sizeof subject) : NULL;
}

const char *rebuild_obstacle(const struct run_plan *plan, const struct program *program,
                             const struct subject *subject, const struct subject *pair[2])
{
    if (!can_be_rebuilt(program->entry->facts.name))
        return "only plparse, plmerge and autogsdoc are rebuilt; others take the lookup path";
    if (program->absence || foundation_absence())
        return program->absence ? program->absence : foundation_absence();
    g_autoptr(GPtrArray) others = program_subjects(plan);
    struct subject baseline = *(const struct subject *)others->pdata[0];
    baseline.id.path = subject->id.path;
    for (size_t index = 0; index < 2; index++) {
        pair[index] = on_rebuilt(plan, index ? *subject : baseline);
        if (!pair[index])
            return "--workloads all rebuilds nothing; name the program or its group";
        if (program_obstacle(program, pair[index], 0))
            return program_obstacle(program, pair[index], 0);
    }
    return NULL;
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
