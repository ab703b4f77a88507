/* A share of the time is taken within one run, so that no machine's nanoseconds are ever set
 * against another's CPU time. */
#include "cli/report/stake.h"

#include "cli/analysis/rows.h"
#include "cli/build/workspace.h"
#include "cli/model/folder.h"

/* NULL if this copy of sendlab has none. */
static const struct view *stored_study(void)
{
    static const struct view *study;
    const char *folder = format_text("%s/results/reference/programs", tree_root());
    if (!study && holds(folder, "summary.csv"))
        study = view_new(results_read(folder));
    return study;
}

static double floor_share(const struct view_workload *program, const char *trace)
{
    const struct results *results = program->results;
    double sends = NAN, milliseconds = NAN;
    FOR_EACH (const struct subject, subject, program->subjects) {
        sends =
            fmax(sends, results_estimate(results, trace, subject->id, metric_named("sends")).value);
        milliseconds = fmin(milliseconds, view_estimate(program, subject, CPU_TIME_METRIC).value);
    }
    const struct subject_id floor = {FLOOR, DIRECT_PATH};
    return sends * results_estimate(results, trace, floor, TIME_METRIC).value /
           (milliseconds * 1e6);
}

static bool was_run_by_any(const struct view_workload *program, const GPtrArray *subjects)
{
    FOR_EACH (const struct subject, subject, subjects)
        if (isfinite(view_estimate(program, subject, CPU_TIME_METRIC).value))
            return true;
    return false;
}

static bool find_in(struct stake *stake, const struct view *source, const struct contest *replay)
{
    g_autoptr(GPtrArray) programs = g_ptr_array_new(), measured = g_ptr_array_new();
    double share = 0;
    FOR_EACH (const struct view_workload, trace, replay->workloads)
        FOR_EACH (const struct view_workload, program, source->workloads) {
            if (!is_program(program->facts) ||
                g_strcmp0(trace_of_program(source->results, program->facts.name),
                          trace->facts.name))
                continue;
            add_once(programs, program);
            share += floor_share(program, trace->facts.name);
            if (was_run_by_any(program, replay->ranking))
                add_once(measured, program);
        }
    if (!programs->len)
        return false;
    stake->floor_share = share / programs->len;
    stake->programs =
        contest_of(g_ptr_array_ref(measured->len ? measured : programs), replay->ranking);
    return true;
}

bool stake_find(struct stake *stake, const struct view *view, const struct contest *replay)
{
    const struct view_workload *first = replay->workloads->pdata[0];
    stake->is_from_study = !find_in(stake, view, replay);
    return !stake->is_from_study || (g_str_has_prefix(first->facts.name, "trace-") &&
                                     stored_study() && find_in(stake, stored_study(), replay));
}
