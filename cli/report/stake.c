/* A share of the time is taken within one run, so that no machine's nanoseconds are ever set
 * against another's CPU time. */
#include "cli/report/stake.h"

#include "cli/analysis/rows.h"
#include "cli/build/workspace.h"
#include "cli/model/folder.h"

/* The runs of the stored study that have whole programs. */
static const GPtrArray *study(void)
{
    static GPtrArray *views;
    if (views)
        return views;
    views = g_ptr_array_new();
    for (const char *const *run = WORDS("programs", "paths"); *run; run++) {
        const char *folder = format_text("%s/results/reference/%s", tree_root(), *run);
        if (holds(folder, "summary.csv"))
            g_ptr_array_add(views, view_new(results_read(folder)));
    }
    return views;
}

/* A trace of the user's may have the name of one of ours. */
static bool is_in_study(const struct view_workload *trace)
{
    FOR_EACH (const struct view, source, study())
        if (results_workload(source->results, trace->facts.name).hash == trace->facts.hash)
            return true;
    return false;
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

/* Fills what `stake` still lacks. */
static void look_in(struct stake *stake, const struct view *source, const char *name,
                    const struct contest *replay)
{
    g_autoptr(GPtrArray) measured = g_ptr_array_new();
    double share = 0;
    unsigned count = 0;
    FOR_EACH (const struct view_workload, trace, replay->workloads)
        FOR_EACH (const struct view_workload, program, source->workloads) {
            if (!is_program(program->facts) ||
                trace_of_program(trace->results, program->facts.name) != trace->facts.name ||
                (source->results != trace->results && !is_in_study(trace)))
                continue;
            count++;
            share += floor_share(program, trace->facts.name);
            if (was_run_by_any(program, replay->ranking))
                add_once(measured, program);
        }
    if (!stake->share_source && share > 0) {
        stake->floor_share = share / count;
        stake->share_source = name;
    }
    if (stake->programs_source || !measured->len)
        return;
    stake->programs = contest_of(g_ptr_array_ref(measured), replay->ranking);
    stake->programs_source = stake->programs.ranking->len > 1 ? name : NULL;
}

struct stake stake_of(const struct view *view, const struct contest *replay)
{
    struct stake stake = {.floor_share = NAN};
    if (!is_trace(((const struct view_workload *)replay->workloads->pdata[0])->facts))
        return stake;
    look_in(&stake, view, "this run", replay);
    FOR_EACH (const struct view, source, study())
        look_in(&stake, source, "the stored study", replay);
    return stake;
}
