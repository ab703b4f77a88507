/* Sampling to a precision. Every ratio is to reach it, but time may run out, so sets go first to
 * what a reader will ask: the contenders on real programs, and contests that are still open. */
#include "cli/measure/plan.h"

#include "cli/analysis/precision.h"
#include "cli/analysis/rows.h"
#include "cli/analysis/sibling.h"

/* Every row gets the first, which leave it an interval even if two were busy throughout. After the
 * second, a row makes do with the quiet sets that it has, and a lesser contest is left open. */
enum { FIRST_SETS = 8, PATIENT_SETS = 48 };

static struct pair pair_of(const struct sampler *sampler, const struct batch *batch,
                           const struct member *member, const struct member *baseline)
{
    return (struct pair){sampler->results, batch->workload->facts.name, member->subject->id,
                         baseline->subject->id};
}

/* 0 where more sets would not help. */
static double reach_to_narrow(struct pair pair, uint32_t sets)
{
    g_autoptr(GArray) samples = paired_samples(pair);
    uint32_t count = 0;
    FOR_EACH_ELEMENT (const double, sample, samples)
        count += isnan(*sample) ? 0 : 1;
    if (!count || has_modes(pair))
        return 0;
    /* A sibling can be busy for hundreds of sets, so only the time limit ends the wait. */
    if (lacks_quiet_rounds(pair, true) || (sets < PATIENT_SETS && count < LEAST_ADAPTIVE_SETS))
        return INFINITY;
    return reach_percent(estimate_times(pair.results, pair.workload, samples, USUAL_CONFIDENCE));
}

uint32_t aim_sets_wanted(const struct sampler *sampler, const struct batch *batch,
                         const struct member *member)
{
    const struct aim *aim = sampler->context;
    struct pair pair = pair_of(sampler, batch, member, member);
    g_autoptr(GArray) subjects = results_subjects(pair.results, pair.workload);
    double widest = 0;
    FOR_EACH_ELEMENT (const struct baseline, baseline, aim->baselines)
        if (baseline_find(&pair, subjects, *baseline))
            widest = fmax(widest, reach_to_narrow(pair, member->sets));
    return sets_for_precision(member->sets, widest, aim->precision);
}

/* `times` has one for each member. */
static guint leader_of(const struct batch *batch, const double *times, guint place)
{
    struct member *const *members = (struct member *const *)batch->members->pdata;
    for (guint other = 0; other < batch->members->len; other++)
        if (members[other]->subject->id.path == members[place]->subject->id.path &&
            times[other] < times[place])
            place = other;
    return place;
}

/* A lead must clear the precision. To stop as soon as it cleared 1 would favour false ones. */
static bool is_open_contest(struct pair pair, uint32_t sets, double precision)
{
    return sets < PATIENT_SETS &&
           !(paired_ratio(pair, USUAL_CONFIDENCE).low > 1 + precision / 100) &&
           reach_to_narrow(pair, sets) > precision;
}

/* On a real program the contenders stay together until all are done, so any two are well paired. */
static void review_batch(const struct sampler *sampler, const struct batch *batch)
{
    const struct aim *aim = sampler->context;
    const struct workload_facts facts = batch->workload->facts;
    const bool is_headline = (is_trace(facts) || is_program(facts)) && !is_our_own(facts.name);
    struct member *const *members = (struct member *const *)batch->members->pdata;
    const guint count = batch->members->len;
    g_autofree double *times = g_new0(double, count);
    for (guint place = 0; place < count; place++) {
        members[place]->is_urgent = false;
        times[place] =
            paired_ratio(pair_of(sampler, batch, members[place], members[0]), USUAL_CONFIDENCE)
                .value;
    }
    bool is_short = false;
    for (guint place = 0; place < count; place++) {
        const guint first = leader_of(batch, times, place);
        struct member *member = members[place], *leader = members[first];
        if (!(times[place] <= HOPELESS_FACTOR * times[first]))
            continue;
        is_short |= needs_more(member);
        if (is_headline ||
            (is_trace(facts) &&
             lacks_quiet_rounds(pair_of(sampler, batch, member, members[0]), true)) ||
            (member != leader && is_open_contest(pair_of(sampler, batch, member, leader),
                                                 member->sets, aim->precision)))
            member->is_urgent = leader->is_urgent = true;
    }
    FOR_EACH (struct member, member, batch->members)
        member->is_urgent =
            !member->is_empty && (member->sets < FIRST_SETS || (member->is_urgent && is_short));
}

void aim_review(const struct sampler *sampler, const GPtrArray *batches)
{
    prefer_quiet_rounds(sampler->results);
    FOR_EACH (const struct batch, batch, batches)
        review_batch(sampler, batch);
}
