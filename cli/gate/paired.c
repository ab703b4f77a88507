/* The timed half of the gate. For each row the two builds' workers take turns, and each process set
 * gives one ratio. A row that the first sets leave in doubt gets as many again, and again; the
 * confidence is shared out over every row and every look. */
#include "cli/gate/side.h"

#include "cli/analysis/pairing.h"
#include "cli/base/format.h"
#include "cli/build/subjects.h"
#include "cli/measure/sampler.h"

#include <math.h>

/* The libraries are linked again with their code at this many offsets. */
enum { SHIFTS = LEAST_SETS };
enum { BASE, NEW, SIDES };

struct rule {
    uint32_t sets;
    double confidence;
    const struct settings *settings;
};

static const struct subject *subject_in(const struct contest *contest, guint place)
{
    return ((const struct contestant *)contest->contestants->pdata[place])->subject;
}

/* A row that only one side has is a contest of one. */
static struct contest *contest_for(GPtrArray *contests, const struct gated_row *gated)
{
    FOR_EACH (struct contest, contest, contests) {
        const struct subject *other = subject_in(contest, 0);
        if (contest->workload->facts.name == gated->workload->facts.name &&
            other->backend->name == gated->subject->backend->name &&
            other->id.path == gated->subject->id.path)
            return contest;
    }
    g_ptr_array_add(contests, contest_new(gated->workload));
    return contests->pdata[contests->len - 1];
}

static struct estimate ratio_of(const struct sampler *sampler, const struct contest *contest)
{
    const struct rule *rule = sampler->context;
    if (contest->contestants->len < SIDES)
        return NO_ESTIMATE;
    return paired_ratio((struct pair){sampler->results, contest->workload->facts.name,
                                      subject_in(contest, NEW)->id, subject_in(contest, BASE)->id},
                        rule->confidence);
}

static uint32_t sets_wanted(const struct sampler *sampler, const struct contest *contest,
                            const struct contestant *contestant)
{
    const struct rule *rule = sampler->context;
    if (contestant->sets < rule->sets)
        return rule->sets;
    const double *thresholds = rule->settings->thresholds;
    const struct subject *subject = contestant->subject;
    const struct estimate ratio = ratio_of(sampler, contest);
    struct judgement judgement = {
        .row = &(struct row){.workload = contest->workload->facts.name,
                             .subject = {subject->backend->name, subject->id.path},
                             .metric = TIME_METRIC},
        .ratio = ratio,
        .verdict = verdict_on_time(ratio, thresholds[TIME_PERCENT], thresholds[CEILING_PERCENT])};
    apply_acceptances(rule->settings, &judgement);
    const bool has_usual_looks = contestant->sets >= rule->sets << (USUAL_LOOKS - 1);
    const bool seems_slower = ratio.value > 1 + thresholds[TIME_PERCENT] / 100;
    const bool is_in_doubt =
        judgement.verdict == VERDICT_TOO_NOISY ||
        (judgement.verdict == VERDICT_INCONCLUSIVE && (!has_usual_looks || seems_slower));
    return is_in_doubt && !isnan(ratio.value) ? 2 * contestant->sets : 0;
}

static void add_rows(struct side *side, const struct sampler *sampler, GPtrArray *contests,
                     struct results *paired)
{
    FOR_EACH_ELEMENT (const struct gated_row, gated, side->rows[BY_TIME]) {
        const char *workload = gated->workload->facts.name;
        const GPtrArray *sets = results_sets(sampler->results, workload);
        const struct lane *lane = NULL;
        for (guint place = 0; !lane; place++)
            lane = set_lane(sets->pdata[place], gated->subject->id);
        g_autoptr(GArray) times = time_samples(sampler->results, workload, lane->id);
        struct row row = side_new_row(side, gated, lane->hash);
        row.metric = TIME_METRIC;
        row.figure.value = median((const void *)times->data, times->len);
        row.unit = row.metric->unit;
        row.source = "clock";
        row.note = lane->empty;
        results_add_row(side->results, row);

        const struct contest *contest = contest_for(contests, gated);
        row.figure = ratio_of(sampler, contest);
        row.note = format_text("%u sets", contest->number);
        results_add_row(paired, row);
    }
}

struct results *sides_time(struct side *base, struct side *new, const struct schedule *schedule,
                           uint32_t sets, const struct settings *settings)
{
    struct side *const sides[SIDES] = {base, new};
    g_autoptr(GPtrArray) contests = g_ptr_array_new_with_free_func(contest_free);
    g_autoptr(GPtrArray) shifted = g_ptr_array_new_with_free_func(g_free);
    for (guint side = 0; side < SIDES; side++) {
        if (sides[side]->rows[BY_TIME]->len &&
            !json_object_get(catalogue_of(sides[side]->revision.root), "stretches"))
            fail(STATUS_BAD_INPUT,
                 "the workers of %s are too old to draw keys, so their times would not be "
                 "comparable; name a newer revision",
                 sides[side]->revision.name);
        FOR_EACH_ELEMENT (const struct gated_row, gated, sides[side]->rows[BY_TIME]) {
            struct subject *subject = g_memdup2(gated->subject, sizeof *subject);
            subject->shifts = SHIFTS;
            g_ptr_array_add(shifted, subject);
            contest_enter(contest_for(contests, gated), subject, false);
        }
    }
    subjects_build(shifted);

    const struct rule rule = {sets, paired_confidence(contests->len), settings};
    const struct sampler sampler = {.results = results_new(),
                                    .schedule = *schedule,
                                    .most_sets = MIN(sets << (LOOKS - 1), MOST_SETS),
                                    .sets_wanted = sets_wanted,
                                    .context = &rule};
    sampler_run(&sampler, contests);
    struct results *paired = results_new();
    for (guint side = 0; side < SIDES; side++)
        add_rows(sides[side], &sampler, contests, paired);
    results_free(sampler.results);
    return paired;
}
