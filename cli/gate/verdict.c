/* Pairing the rows of two runs, and giving each pair its verdict. */
#include "cli/gate/verdict.h"

#include "cli/base/format.h"

#include <math.h>

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICTS] = {
        "slower", "grew", "missing",      "not comparable", "accepted", "faster",
        "shrank", "new",  "inconclusive", "not measured",   "same"};
    return names[verdict];
}

static const struct row *find_metric(const struct results *results, const struct row *row,
                                     const struct metric *metric)
{
    return results_find(results, row->workload, row->subject, metric);
}

static const struct row *counterpart(const struct results *results, const struct row *row)
{
    return find_metric(results, row, row->metric);
}

/* Between runs the machine's speed drifts, so a time is judged by its ratio to what ran beside it.
 */
static bool is_judged_time(const struct results *results, const struct row *row)
{
    const struct metric *metric = row->metric;
    if (row->subject.path->plain == DIRECT_PATH)
        return false;
    if (metric == TIME_METRIC)
        return !find_metric(results, row, metric_usual_ratio(metric));
    return metric->ratio_of && metric == metric_usual_ratio(metric->ratio_of);
}

/* How far a count may move; NAN for one that is not judged. A PMU's is no exact figure: it also has
 * its own interval, and the leeway of a time. */
static double tolerance(const struct settings *settings, const struct row *row)
{
    const enum threshold threshold = row->metric->threshold;
    const double hundredth = fabs(row->figure.value) / 100;
    if (threshold == NO_THRESHOLD)
        return NAN;
    const double allowed =
        settings->thresholds[threshold] * (threshold == INSTRUCTIONS_PER_SEND ? 1 : hundredth);
    if (!g_str_equal(row->source, "pmu"))
        return allowed;
    return fmax(allowed, settings->thresholds[TIME_PERCENT] * hundredth) +
           fmax(0, row->figure.high - row->figure.low);
}

static void judge_time(const struct comparison *comparison, struct judgement *judgement,
                       const struct row *before, size_t timed_rows)
{
    const struct row *paired = comparison->paired ? counterpart(comparison->paired, before) : NULL;
    judgement->ratio = paired ? paired->figure
                              : unpaired_ratio(before->figure, judgement->row->figure, timed_rows);
    judgement->verdict =
        verdict_on_time(judgement->ratio, comparison->settings->thresholds[TIME_PERCENT]);
    if (paired)
        judgement->note = paired->note;
    else if (isnan(judgement->ratio.low + judgement->ratio.high))
        judgement->note = "a run has too few sets for an interval";
}

/* Returns false for a metric that need only be there. */
static bool judge_pair(const struct comparison *comparison, struct judgement *judgement,
                       const struct row *before, size_t timed_rows)
{
    const struct row *after = judgement->row;
    const bool timed = is_judged_time(comparison->base, before);
    const double allowed = tolerance(comparison->settings, before);
    const bool judged = timed || !isnan(allowed);
    if (isnan(before->figure.value)) {
        judgement->verdict = isnan(after->figure.value) ? VERDICT_NOT_MEASURED : VERDICT_NEW;
        judgement->note = isnan(after->figure.value) ? after->note : "";
        return judged;
    }
    if (!judged && !isnan(after->figure.value))
        return false;

    const char *obstacle = why_not_comparable(comparison, before, after);
    const double change = after->figure.value - before->figure.value;
    if (obstacle) {
        judgement->verdict = VERDICT_NOT_COMPARABLE;
        judgement->note = obstacle;
    } else if (isnan(after->figure.value)) {
        judgement->verdict = VERDICT_MISSING;
        judgement->note = after->note;
    } else if (timed) {
        judge_time(comparison, judgement, before, timed_rows);
    } else {
        judgement->ratio.value = change == 0 ? 1 : after->figure.value / before->figure.value;
        judgement->verdict = change > allowed    ? VERDICT_GREW
                             : change < -allowed ? VERDICT_SHRANK
                                                 : VERDICT_SAME;
    }
    return true;
}

static bool covers(const struct acceptance *acceptance, const struct judgement *judgement)
{
    const double bound = 1 + acceptance->percent / 100;
    if (judgement->verdict > VERDICT_NOT_COMPARABLE ||
        !g_pattern_match_simple(acceptance->rows, row_name(judgement->row)))
        return false;
    if (judgement->verdict == VERDICT_SLOWER)
        return judgement->ratio.low <= bound;
    if (judgement->verdict == VERDICT_GREW)
        return judgement->ratio.value <= bound * (1 + 1e-12);
    return isnan(bound);
}

/* An acceptance that the base holds too has done its work, and must not excuse a second regression.
 */
static void apply_acceptance(const struct comparison *comparison,
                             const struct acceptance *acceptance)
{
    const json_t *spent = json_object_get(comparison->base->manifest, "accepted");
    if (json_text(spent, acceptance->rows) == acceptance->reason) {
        notice("[accept %s] is in the base too, so it no longer applies", acceptance->rows);
        return;
    }
    bool used = false;
    FOR_EACH_ELEMENT (struct judgement, judgement, comparison->judgements) {
        if (covers(acceptance, judgement)) {
            judgement->verdict = VERDICT_ACCEPTED;
            judgement->note = acceptance->reason;
            used = true;
        }
    }
    if (!used)
        notice("[accept %s] excuses no row", acceptance->rows);
}

static int by_gravity(const void *left, const void *right)
{
    return (int)((const struct judgement *)left)->verdict -
           (int)((const struct judgement *)right)->verdict;
}

void comparison_judge(struct comparison *comparison)
{
    const GPtrArray *base_rows = comparison->base->rows;
    const GPtrArray *new_rows = comparison->new->rows;
    size_t timed_rows = 0;
    for (guint index = 0; index < base_rows->len; index++)
        timed_rows += is_judged_time(comparison->base, base_rows->pdata[index]);

    comparison->judgements = g_array_new(FALSE, FALSE, sizeof(struct judgement));
    FOR_EACH (const struct row, before, base_rows) {
        const struct row *after = counterpart(comparison->new, before);
        struct judgement judgement = {after ? after : before,
                                      before->figure.value,
                                      after ? after->figure.value : (double)NAN,
                                      NO_ESTIMATE,
                                      VERDICT_MISSING,
                                      ""};
        if (!after || judge_pair(comparison, &judgement, before, timed_rows))
            g_array_append_val(comparison->judgements, judgement);
    }
    FOR_EACH (const struct row, after, new_rows) {
        const struct judgement judgement = {after,       NAN,         after->figure.value,
                                            NO_ESTIMATE, VERDICT_NEW, ""};
        if (!counterpart(comparison->base, after))
            g_array_append_val(comparison->judgements, judgement);
    }

    FOR_EACH_ELEMENT (const struct acceptance, acceptance, comparison->settings->acceptances)
        apply_acceptance(comparison, acceptance);
    g_array_sort(comparison->judgements, by_gravity);
}

enum status comparison_status(const struct comparison *comparison)
{
    const enum verdict gravest = g_array_index(comparison->judgements, struct judgement, 0).verdict;
    if (gravest <= VERDICT_MISSING)
        return STATUS_FINDING;
    FOR_EACH_ELEMENT (const struct judgement, judgement, comparison->judgements)
        if (comparison->is_strict && judgement->verdict == VERDICT_INCONCLUSIVE)
            return STATUS_FINDING;
    return gravest == VERDICT_NOT_COMPARABLE ? STATUS_BAD_INPUT : STATUS_FINE;
}
