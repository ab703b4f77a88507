/* Pairing the rows of two runs, and giving each pair its verdict. */
#include "cli/gate/verdict.h"

#include "cli/base/format.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICTS] = {
        "slower", "grew",   "missing", "not comparable", "not measured", "too noisy", "accepted",
        "faster", "shrank", "new",     "inconclusive",   "same"};
    return names[verdict];
}

static const struct row *counterpart(const struct results *results, const struct row *row)
{
    return results_find(results, row->workload, row->subject, row->metric);
}

/* Between runs the machine's speed drifts, so a time is judged by its ratio to what ran beside it.
 */
static bool is_judged_time(const struct comparison *comparison, const struct results *results,
                           const struct row *row)
{
    const struct metric *metric = row->metric;
    if (row->subject.path->plain == DIRECT_PATH)
        return false;
    if (comparison->is_gate && metric == CPU_TIME_METRIC)
        return true;
    if (metric == TIME_METRIC)
        return !results_find(results, row->workload, row->subject, metric_usual_ratio(metric));
    return metric->ratio_of &&
           metric == results_usual_ratio(results, row->workload, metric->ratio_of);
}

static bool has_beside(const struct results *results, const struct row *row,
                       const struct metric *metric)
{
    return results_find(results, row->workload, row->subject, metric);
}

/* A run of version 0.1.0 has no `memory`, and gives a peer's heap growth as `bytes`. */
static bool is_measured_otherwise(const struct comparison *comparison, const struct row *before)
{
    if (before->metric == MEMORY_METRIC)
        return has_beside(comparison->new, before, BYTES_METRIC);
    return before->metric == BYTES_METRIC && has_beside(comparison->new, before, MEMORY_METRIC) &&
           !has_beside(comparison->base, before, MEMORY_METRIC);
}

/* A back end's memory is judged by its `bytes`, which is finer and leaves out the front end. */
static bool is_judged(const struct comparison *comparison, const struct results *results,
                      const struct row *row)
{
    if (row->metric == MEMORY_METRIC && has_beside(results, row, BYTES_METRIC))
        return results_has_role(results, row->subject.backend, ROLE_PEER);
    return is_judged_time(comparison, results, row) || row->metric->threshold != NO_THRESHOLD;
}

/* A run has some empty cells that nobody asked for, and that no change could fill. */
static bool comes_unasked(const struct comparison *comparison, const struct results *results,
                          const struct row *row)
{
    if (comparison->is_gate || row->metric->threshold == NO_THRESHOLD)
        return false;
    if (g_str_equal(row->source, "pmu"))
        return !strstr(results_text(results, "inputs.--counters"), row->metric->name);
    return row->subject.path->plain == DIRECT_PATH ||
           (g_str_equal(row->source, "simulated") &&
            json_is_false(results_field(results, "inputs.--simulate"))) ||
           g_str_equal(results_workload(results, row->workload).kind, "threads") ||
           (row->metric->threshold == MISSES_PERCENT &&
            results_has_role(results, row->subject.backend, ROLE_PEER));
}

/* A PMU's count is no exact figure: it has the leeway of a time, and its own interval. */
static enum verdict verdict_on_count(const double *thresholds, const struct row *before,
                                     double after)
{
    const enum threshold threshold = before->metric->threshold;
    const double hundredth = fabs(before->figure.value) / 100,
                 change = after - before->figure.value;
    const bool is_exact = !g_str_equal(before->source, "pmu");
    const double width = is_exact ? 0 : fmax(0, before->figure.high - before->figure.low);
    const double allowed =
        width + fmax(thresholds[threshold] * (threshold == INSTRUCTIONS_PER_SEND ? 1 : hundredth),
                     is_exact ? 0 : thresholds[TIME_PERCENT] * hundredth);
    if (fabs(change) > allowed)
        return change > 0 ? VERDICT_GREW : VERDICT_SHRANK;
    return change + width > fmax(allowed - width, thresholds[CEILING_PERCENT] * hundredth)
               ? VERDICT_TOO_NOISY
               : VERDICT_SAME;
}

static void judge_time(const struct comparison *comparison, struct judgement *judgement,
                       const struct row *before, size_t timed_rows)
{
    const double *thresholds = comparison->settings->thresholds;
    const struct row *paired = comparison->paired ? counterpart(comparison->paired, before) : NULL;
    judgement->is_timed = true;
    judgement->ratio = paired ? paired->figure
                              : unpaired_ratio(before->figure, judgement->row->figure, timed_rows);
    judgement->verdict =
        verdict_on_time(judgement->ratio, thresholds[TIME_PERCENT], thresholds[CEILING_PERCENT]);
    if (paired)
        judgement->note = paired->note;
    else if (isnan(judgement->ratio.low + judgement->ratio.high))
        judgement->note = "a run has too few sets for an interval";
}

/* For a row that the base lacks, or has left empty. Returns false if there is nothing to say. */
static bool judge_alone(const struct comparison *comparison, struct judgement *judgement,
                        const struct row *before)
{
    const struct row *after = judgement->row;
    const struct row *empty = isnan(after->figure.value) ? after : before;
    const struct results *results = empty == after ? comparison->new : comparison->base;
    const bool is_wanted = empty && is_judged(comparison, results, empty) &&
                           !comes_unasked(comparison, results, empty);
    judgement->verdict = is_wanted ? VERDICT_NOT_MEASURED : VERDICT_NEW;
    if (is_wanted)
        judgement->note = format_text("%s%s", empty == after ? "" : "in the base: ", empty->note);
    return is_wanted || empty != after;
}

/* Returns false for a metric that need only be there. */
static bool judge_pair(const struct comparison *comparison, struct judgement *judgement,
                       const struct row *before, size_t timed_rows)
{
    const struct row *after = judgement->row;
    if (isnan(before->figure.value))
        return judge_alone(comparison, judgement, before);
    if (!is_judged(comparison, comparison->base, before) && !isnan(after->figure.value))
        return false;

    const char *obstacle = why_not_comparable(comparison, before, after);
    if (obstacle) {
        judgement->verdict = VERDICT_NOT_COMPARABLE;
        judgement->note = obstacle;
    } else if (isnan(after->figure.value)) {
        judgement->verdict = VERDICT_MISSING;
        judgement->note = after->note;
    } else if (is_judged_time(comparison, comparison->base, before)) {
        judge_time(comparison, judgement, before, timed_rows);
    } else {
        judgement->ratio.value =
            judgement->after == judgement->before ? 1 : judgement->after / judgement->before;
        judgement->verdict =
            verdict_on_count(comparison->settings->thresholds, before, judgement->after);
    }
    return true;
}

static void accept_rows(const struct comparison *comparison)
{
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    FOR_EACH_ELEMENT (struct judgement, judgement, comparison->judgements)
        add_once(used, apply_acceptances(comparison->settings, judgement));
    FOR_EACH_ELEMENT (const struct acceptance, acceptance, comparison->settings->acceptances)
        if (!g_ptr_array_find(used, acceptance, NULL))
            notice("[accept %s] excuses no row", acceptance->rows);
}

static int by_gravity(const void *left, const void *right)
{
    return (int)((const struct judgement *)left)->verdict -
           (int)((const struct judgement *)right)->verdict;
}

void comparison_judge(struct comparison *comparison)
{
    size_t timed_rows = 0, unlike_rows = 0;
    FOR_EACH (const struct row, before, comparison->base->rows)
        timed_rows += is_judged_time(comparison, comparison->base, before);

    comparison->judgements = g_array_new(FALSE, FALSE, sizeof(struct judgement));
    FOR_EACH (const struct row, before, comparison->base->rows) {
        const struct row *after = counterpart(comparison->new, before);
        if (!after && is_measured_otherwise(comparison, before)) {
            unlike_rows++;
            continue;
        }
        struct judgement judgement = {.row = after ? after : before,
                                      .before = before->figure.value,
                                      .after = after ? after->figure.value : (double)NAN,
                                      .ratio = NO_ESTIMATE,
                                      .verdict = VERDICT_MISSING,
                                      .note = ""};
        if (!after || judge_pair(comparison, &judgement, before, timed_rows))
            g_array_append_val(comparison->judgements, judgement);
    }
    FOR_EACH (const struct row, after, comparison->new->rows) {
        struct judgement judgement = {.row = after,
                                      .before = NAN,
                                      .after = after->figure.value,
                                      .ratio = NO_ESTIMATE,
                                      .note = ""};
        if (!counterpart(comparison->base, after) && judge_alone(comparison, &judgement, NULL))
            g_array_append_val(comparison->judgements, judgement);
    }
    if (unlike_rows)
        notice("%zu rows of memory are not judged: only one run has `memory`, and in the other a "
               "peer's `bytes` is its heap growth",
               unlike_rows);
    accept_rows(comparison);
    if (!comparison->judgements->len)
        fail("%s and %s have no time, instructions, misses or bytes to compare",
             comparison->base_name, comparison->new_name);
    g_array_sort(comparison->judgements, by_gravity);
}

enum status verdict_status(enum verdict verdict, bool is_strict)
{
    if (verdict <= VERDICT_MISSING ||
        (is_strict && (verdict == VERDICT_INCONCLUSIVE || verdict == VERDICT_TOO_NOISY)))
        return STATUS_FINDING;
    return verdict < VERDICT_ACCEPTED ? STATUS_BAD_INPUT : STATUS_FINE;
}

enum status comparison_status(const struct comparison *comparison)
{
    bool is_doubtful = false, has_judged = false;
    FOR_EACH_ELEMENT (const struct judgement, judgement, comparison->judgements) {
        const enum status status = verdict_status(judgement->verdict, comparison->is_strict);
        if (status == STATUS_FINDING)
            return status;
        is_doubtful |= status != STATUS_FINE;
        has_judged |= comparison->is_gate || judgement->verdict != VERDICT_NEW;
    }
    return is_doubtful || !has_judged ? STATUS_BAD_INPUT : STATUS_FINE;
}
