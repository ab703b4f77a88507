/* First the exact figures, then the paired timings, then the rows. */
#include "cli/measure/plan.h"

#include "cli/analysis/rows.h"
#include "cli/analysis/sibling.h"
#include "cli/base/command.h"
#include "cli/base/progress.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"
#include "cli/measure/recipe.h"

/* More subjects than this would hold much memory, and put a slice far from its round's others. */
enum { MOST_IN_BATCH = 64 };

static void add_baseline(GArray *baselines, const char *text, const struct results *results)
{
    const struct baseline baseline = baseline_parse(results, text);
    if (baseline.path &&
        !*results_probe(results, (struct subject_id){baseline.backend, baseline.path}) &&
        !results_has_role(results, baseline.backend, ROLE_PEER) &&
        baseline.path->plain != DIRECT_PATH)
        fail("--versus %s: this run does not measure %s on that path", text, baseline.backend);
    g_array_append_val(baselines, baseline);
}

/* The floor, the peers and what --versus names. */
static GArray *choose_baselines(const struct run_plan *plan, const struct results *results)
{
    GArray *baselines = g_array_new(FALSE, FALSE, sizeof(struct baseline));
    FOR_EACH (const struct subject, subject, plan->subjects)
        if ((subject->backend->role == ROLE_FLOOR || subject->backend->role == ROLE_PEER) &&
            !subject->id.path->is_static)
            add_baseline(baselines, subject->id.backend, results);
    FOR_EACH (const char, text, plan->versus)
        add_baseline(baselines, text, results);
    return baselines;
}

static bool is_baseline(const struct subject *subject, const GArray *baselines)
{
    FOR_EACH_ELEMENT (const struct baseline, baseline, baselines)
        if (baseline->backend == subject->id.backend &&
            (!baseline->path || baseline->path == subject->id.path))
            return true;
    return false;
}

/* All of the plan's but the bound, unless that is asked for. The caller frees the array. */
static GPtrArray *subjects_of(const struct run_plan *plan, bool with_bound)
{
    GPtrArray *subjects = g_ptr_array_new();
    FOR_EACH (struct subject, subject, plan->subjects)
        if (with_bound || subject->backend->role != ROLE_BOUND)
            g_ptr_array_add(subjects, subject);
    return subjects;
}

/* The baselines are in every batch. */
static void add_batches(GPtrArray *batches, const struct run_plan *plan,
                        struct workload_entry *workload, const GArray *baselines)
{
    g_autoptr(GPtrArray) subjects = subjects_of(plan, is_trace(workload->facts));
    guint others = 0;
    FOR_EACH (const struct subject, subject, subjects)
        others += !is_baseline(subject, baselines);
    const guint count = MAX(1, (others + MOST_IN_BATCH - 1) / MOST_IN_BATCH);
    for (guint index = 0; index < count; index++) {
        struct batch *batch = batch_new(workload);
        batch->index = index;
        guint other = 0;
        FOR_EACH (const struct subject, subject, subjects)
            if (is_baseline(subject, baselines) || other++ * count / MAX(others, 1) == index)
                batch_enter(batch, subject, is_baseline(subject, baselines));
        g_ptr_array_add(batches, batch);
    }
}

static void add_reference(GArray *baselines, const char *name)
{
    FOR_EACH_ELEMENT (const struct baseline, baseline, baselines)
        if (baseline->text == name)
            return;
    g_array_append_vals(baselines, &(struct baseline){name, name, NULL}, 1);
}

static void add_program(GPtrArray *batches, const struct run_plan *plan,
                        struct workload_entry *workload, GArray *baselines)
{
    struct batch *batch = batch_new(workload);
    g_ptr_array_add(batches, batch);
    g_autoptr(GPtrArray) subjects = program_subjects(plan);
    FOR_EACH (const struct subject, subject, subjects) {
        if (program_obstacle(batch->program, subject, 0))
            continue;
        if (!batch->members->len)
            add_reference(baselines, workload->facts.reference = subject->id.backend);
        batch_enter(batch, subject, is_baseline(subject, baselines));
    }
    require_comparison(batch, subjects);
    choose_reference(batch);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    FOR_EACH (const struct subject, subject, plan->subjects) {
        const struct subject *pair[2];
        if (!needs_rebuild(subject) || rebuild_obstacle(plan, batch->program, subject, pair))
            continue;
        if (!g_ptr_array_find(paths, subject->id.path, NULL))
            batch_enter(batch, pair[0], true);
        add_once(paths, subject->id.path);
        batch_enter(batch, pair[1], is_baseline(subject, baselines));
    }
}

static GPtrArray *counted_subjects(const struct run_plan *plan)
{
    GPtrArray *counted = g_ptr_array_new_with_free_func(g_free);
    for (guint index = 0; plan->explain && index < plan->subjects->len; index++) {
        struct subject subject = *(const struct subject *)plan->subjects->pdata[index];
        subject.is_counted = true;
        if (subject.backend->source)
            g_ptr_array_add(counted, g_memdup2(&subject, sizeof subject));
    }
    subjects_build(counted);
    return counted;
}

/* Another way to time a trace has the trace's own. */
static bool has_exact_figures(const struct workload_entry *workload)
{
    return workload->is_replayed ? is_trace(workload->facts) : !is_program(workload->facts);
}

/* callgrind takes seconds a subject. Every subject on one workload gives the same rows in every
 * run, as `compare` needs; the leaders alone on all workloads would not. */
static bool is_stand_in(const struct run_plan *plan, const struct workload_entry *workload)
{
    const json_t *counters = json_object_get(catalogue_of(workspace_root()), "counters");
    return plan->stand_in && workload == plan->workloads->pdata[0] &&
           *json_text(json_named(counters, "cycles"), "unavailable");
}

/* A run that is resumed has the first of a workload's counts already. */
static void count_exactly(const struct run_plan *plan, const struct sampler *sampler)
{
    g_autoptr(GPtrArray) subjects = subjects_of(plan, false);
    g_autoptr(GPtrArray) counted = counted_subjects(plan);
    g_autoptr(GPtrArray) patching = g_ptr_array_new();
    FOR_EACH (struct subject, subject, subjects)
        if (subject->patches)
            g_ptr_array_add(patching, subject);
    progress_begin("Counting", plan->workloads->len);
    FOR_EACH (struct workload_entry, workload, plan->workloads) {
        progress_step(workload->facts.name);
        const struct {
            bool is_wanted;
            const GPtrArray *subjects;
            const char *op;
        } counts[] = {{true, subjects, "census"},
                      {true, subjects, "memory"},
                      {patching->len > 0, patching, "patching"},
                      {plan->explain && is_trace(workload->facts), counted, "census"},
                      {plan->simulate || is_stand_in(plan, workload), subjects,
                       plan->explain || !plan->exact ? "simulate-caches" : "simulate"}};
        const guint kept = results_sets(sampler->results, workload->facts.name)->len;
        for (size_t index = 0, done = 0;
             has_exact_figures(workload) && index < G_N_ELEMENTS(counts); index++) {
            if (!counts[index].is_wanted || done++ < kept)
                continue;
            struct process_set *set = measure_exactly(counts[index].subjects, workload,
                                                      plan->schedule.seed, counts[index].op);
            if (index == 0)
                measure_placements(set, subjects, workload, plan->schedule.seed);
            sampler_keep(sampler, set);
        }
    }
    progress_end();
}

static const char *why_absent(const struct run_plan *plan, const struct workload_entry *workload,
                              const struct program *program, const struct subject *subject)
{
    if (plan->exact && !has_exact_figures(workload))
        return "this workload has no exact figures";
    if (subject->backend->role == ROLE_BOUND)
        return is_trace(workload->facts) ? "the bound has no exact figures"
                                         : "the bound is for traces only";
    if (!g_ptr_array_find(plan->subjects, subject, NULL))
        return "--paths leaves out the paths on which its technique runs";
    if (program && needs_rebuild(subject))
        return rebuild_obstacle(plan, program, subject, (const struct subject *[2]){0});
    return program && takes_programs(subject)
               ? program_obstacle(program, subject, 0)
               : "a whole program needs a shared library, and on a peer the lookup path";
}

/* No workload is left without a row, and no back end that was asked for by name. */
static void add_absent_rows(const struct run_plan *plan, struct results *results,
                            const struct workload_entry *workload, const GPtrArray *batches)
{
    const struct program *program = NULL;
    FOR_EACH (const struct batch, batch, batches)
        program = batch->workload == workload ? batch->program : program;
    const struct metric *time = is_program(workload->facts) ? CPU_TIME_METRIC : TIME_METRIC;
    g_autoptr(GArray) measured = results_subjects(results, workload->facts.name);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    g_ptr_array_extend(wanted, measured->len ? plan->asked : plan->subjects, NULL, NULL);
    FOR_EACH (const struct subject, subject, plan->subjects)
        if (program && needs_rebuild(subject) &&
            (plan->paths->len || can_be_rebuilt(workload->facts.name)))
            add_once(wanted, subject);
    FOR_EACH (const struct subject, subject, wanted) {
        bool has_rows = false;
        FOR_EACH_ELEMENT (const struct subject_id, each, measured)
            has_rows |= same_subject(*each, subject->id);
        const struct metric *const metrics[] = {
            time, results_usual_ratio(results, workload->facts.name, time)};
        for (size_t index = 0; !has_rows && index < G_N_ELEMENTS(metrics); index++)
            results_add_row(results,
                            (struct row){workload->facts.name, subject->id, metrics[index],
                                         NO_ESTIMATE, metrics[index]->unit, "clock",
                                         why_absent(plan, workload, program, subject), NULL});
    }
}

struct results *plan_measure(const struct run_plan *plan)
{
    struct results *results = manifest_of(plan);
    const int64_t start = g_get_monotonic_time();
    g_autoptr(GArray) baselines = choose_baselines(plan, results);
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(batch_free);
    FOR_EACH (struct workload_entry, workload, plan->workloads)
        if (!plan->exact && is_program(workload->facts))
            add_program(batches, plan, workload, baselines);
        else if (!plan->exact)
            add_batches(batches, plan, workload, baselines);
    plan_recall(plan, results);
    const struct sampler sampler = {
        .results = results,
        .destination = plan->destination,
        .schedule = plan->schedule,
        .most_sets = plan->sets ? plan->sets : MOST_SETS,
        .deadline = plan->sets ? 0 : start + (int64_t)(plan->time_limit * G_USEC_PER_SEC),
        .sets_wanted = plan->sets ? NULL : aim_sets_wanted,
        .review = plan->sets ? NULL : aim_review,
        .context = &(struct aim){baselines, plan->precision},
    };
    count_exactly(plan, &sampler);
    sampler_run(&sampler, batches);
    prefer_quiet_rounds(results);

    uint32_t most_sets = 0;
    FOR_EACH (const struct batch, batch, batches)
        FOR_EACH (const struct member, member, batch->members)
            most_sets = MAX(most_sets, member->sets);
    FOR_EACH (const struct workload_entry, workload, plan->workloads) {
        results_add_workload(results, workload->facts);
        add_measured_rows(results, workload->facts.name, baselines);
        add_absent_rows(plan, results, workload, batches);
    }
    json_object_set_new(results->manifest, "sets",
                        json_integer(MAX(most_sets, plan->exact ? 0 : plan->sets)));
    if (plan->shard_count <= 1 && !plan->has_no_means) {
        add_mean_rows(results);
        add_predicted_rows(results);
    }
    return results;
}
