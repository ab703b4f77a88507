/* The timed half of the gate. For each row the two builds' workers take turns, and each process set
 * gives one ratio. A row that the first sets leave in doubt gets as many again, and again; the
 * confidence is shared out over every row and every look. */
#include "cli/gate/side.h"

#include "cli/analysis/pairing.h"
#include "cli/base/format.h"
#include "cli/build/subjects.h"

/* The libraries are linked again with their code at this many offsets. */
enum { SHIFTS = LEAST_SETS };
enum { BASE, NEW, SIDES };

struct rule {
    uint32_t sets;
    double confidence;
    const struct settings *settings;
};

static const struct metric *metric_for(const struct workload_entry *workload)
{
    return is_program(workload->facts) ? CPU_TIME_METRIC : TIME_METRIC;
}

static const struct subject *subject_in(const struct batch *batch, guint place)
{
    return ((const struct member *)batch->members->pdata[place])->subject;
}

/* A row that only one side has is a batch of one. */
static struct batch *batch_for(GPtrArray *batches, const struct gated_row *gated)
{
    FOR_EACH (struct batch, batch, batches) {
        const struct subject *other = subject_in(batch, 0);
        if (batch->workload->facts.name == gated->workload->facts.name &&
            other->backend->name == gated->subject->backend->name &&
            other->id.path == gated->subject->id.path)
            return batch;
    }
    g_ptr_array_add(batches, batch_new(gated->workload));
    return batches->pdata[batches->len - 1];
}

static struct estimate ratio_of(const struct sampler *sampler, const struct batch *batch)
{
    const struct rule *rule = sampler->context;
    if (batch->members->len < SIDES)
        return NO_ESTIMATE;
    return paired_ratio((struct pair){sampler->results, batch->workload->facts.name,
                                      subject_in(batch, NEW)->id, subject_in(batch, BASE)->id},
                        rule->confidence);
}

static uint32_t sets_wanted(const struct sampler *sampler, const struct batch *batch,
                            const struct member *member)
{
    const struct rule *rule = sampler->context;
    if (member->sets < rule->sets)
        return rule->sets;
    const double *thresholds = rule->settings->thresholds;
    const struct subject *subject = member->subject;
    const struct estimate ratio = ratio_of(sampler, batch);
    struct judgement judgement = {
        .row = &(struct row){.workload = batch->workload->facts.name,
                             .subject = {subject->backend->name, subject->id.path},
                             .metric = metric_for(batch->workload)},
        .ratio = ratio,
        .verdict = verdict_on_time(ratio, thresholds[TIME_PERCENT], thresholds[CEILING_PERCENT])};
    apply_acceptances(rule->settings, &judgement);
    const bool has_usual_looks = member->sets >= rule->sets << (USUAL_LOOKS - 1);
    const bool seems_slower = ratio.value > 1 + thresholds[TIME_PERCENT] / 100;
    const bool is_in_doubt =
        judgement.verdict == VERDICT_TOO_NOISY ||
        (judgement.verdict == VERDICT_INCONCLUSIVE && (!has_usual_looks || seems_slower));
    return is_in_doubt && !isnan(ratio.value) ? 2 * member->sets : 0;
}

/* Why a back end cannot be timed at like places on both sides, or "". */
static const char *obstacle_to(struct side *const sides[SIDES], const char *name)
{
    const char *obstacle = "";
    for (guint side = 0; side < SIDES; side++)
        FOR_EACH_ELEMENT (const struct gated_row, gated, sides[side]->rows[BY_TIME]) {
            const struct backend *backend = gated->subject->backend;
            if (!*obstacle && backend->library && backend->name == name)
                obstacle = side_shift_runtime(sides[side], backend, SHIFTS);
        }
    return obstacle;
}

static void add_untimed_row(struct side *side, const struct gated_row *gated, const char *obstacle)
{
    struct row row = side_new_row(side, gated, "");
    row.metric = metric_for(gated->workload);
    row.note = obstacle;
    results_add_row(side->results, row);
}

static void add_timed_row(struct side *side, const struct gated_row *gated,
                          const struct sampler *sampler, const struct batch *batch,
                          struct results *paired)
{
    const char *workload = gated->workload->facts.name;
    const GPtrArray *sets = results_sets(sampler->results, workload);
    const struct measurement *measurement = NULL;
    for (guint place = 0; !measurement; place++)
        measurement = set_measurement(sets->pdata[place], gated->subject->id);
    g_autoptr(GArray) times = time_samples(sampler->results, workload, measurement->id);
    struct row row = side_new_row(side, gated, measurement->hash);
    row.metric = metric_for(gated->workload);
    row.figure.value = median((const void *)times->data, times->len);
    row.unit = row.metric->unit;
    row.source = is_program(gated->workload->facts) ? "kernel" : "clock";
    row.note = measurement->empty;
    results_add_row(side->results, row);

    row.figure = ratio_of(sampler, batch);
    row.note = format_text("%u sets", batch->last_set);
    results_add_row(paired, row);
}

struct results *sides_time(struct side *base, struct side *new, const struct schedule *schedule,
                           uint32_t sets, const struct settings *settings)
{
    struct side *const sides[SIDES] = {base, new};
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(batch_free);
    g_autoptr(GPtrArray) shifted = g_ptr_array_new_with_free_func(g_free);
    for (guint side = 0; side < SIDES; side++) {
        if (sides[side]->rows[BY_TIME]->len &&
            !json_object_get(catalogue_of(sides[side]->revision.root), "stretches"))
            fail("the workers of %s are too old to draw keys, so their times would not be "
                 "comparable; name a newer revision",
                 sides[side]->revision.name);
        FOR_EACH_ELEMENT (const struct gated_row, gated, sides[side]->rows[BY_TIME]) {
            const char *obstacle = obstacle_to(sides, gated->subject->backend->name);
            if (*obstacle) {
                add_untimed_row(sides[side], gated, obstacle);
                continue;
            }
            struct subject *subject = g_memdup2(gated->subject, sizeof *subject);
            subject->shifts = SHIFTS;
            g_ptr_array_add(shifted, subject);
            batch_enter(batch_for(batches, gated), subject, false);
        }
    }
    subjects_build(shifted);

    const struct rule rule = {sets, paired_confidence(batches->len), settings};
    const struct sampler sampler = {.results = results_new(),
                                    .schedule = *schedule,
                                    .most_sets = MIN(sets << (LOOKS - 1), MOST_SETS),
                                    .sets_wanted = sets_wanted,
                                    .context = &rule};
    sampler_run(&sampler, batches);
    struct results *paired = results_new();
    for (guint side = 0; side < SIDES; side++)
        FOR_EACH_ELEMENT (const struct gated_row, gated, sides[side]->rows[BY_TIME])
            if (!*obstacle_to(sides, gated->subject->backend->name))
                add_timed_row(sides[side], gated, &sampler, batch_for(batches, gated), paired);
    results_free(sampler.results);
    return paired;
}
