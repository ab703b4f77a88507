/* The rules behind a verdict: what an interval means, and what may be compared with what. */
#include "cli/gate/verdict.h"

#include "cli/base/format.h"

const char *row_name(const struct row *row)
{
    return on_one_line(format_text("%s/%s/%s/%s", row->workload, row->subject.backend,
                                   row->subject.path->name, row->metric->name));
}

double paired_confidence(size_t rows)
{
    return 1 - (1 - USUAL_CONFIDENCE) / (double)(LOOKS * MAX(rows, 1));
}

enum verdict verdict_on_time(struct estimate ratio, double least_percent, double ceiling_percent)
{
    const double bound = 1 + least_percent / 100;
    if (ratio.low > bound)
        return VERDICT_SLOWER;
    if (!(ratio.low > 0 && ratio.high <= 1 + ceiling_percent / 100))
        return VERDICT_TOO_NOISY;
    if (ratio.high < 1 / bound)
        return VERDICT_FASTER;
    return ratio.low >= 1 / bound && ratio.high <= bound ? VERDICT_SAME : VERDICT_INCONCLUSIVE;
}

/* An accepted slowdown raises the least effect to it, and the ceiling by as much. */
static enum verdict verdict_under(const struct acceptance *acceptance,
                                  const struct judgement *judgement, double ceiling_percent)
{
    const double percent = acceptance->percent;
    const enum verdict verdict = judgement->verdict;
    if (isnan(percent))
        return verdict >= VERDICT_MISSING && verdict <= VERDICT_NOT_MEASURED ? VERDICT_ACCEPTED
                                                                             : verdict;
    if (verdict == VERDICT_GREW && judgement->ratio.value <= (1 + percent / 100) * (1 + 1e-12))
        return VERDICT_ACCEPTED;
    if (verdict == VERDICT_SLOWER || verdict == VERDICT_TOO_NOISY)
        return MIN(verdict_on_time(judgement->ratio, percent, percent + ceiling_percent),
                   VERDICT_ACCEPTED);
    return verdict;
}

const struct acceptance *apply_acceptances(const struct settings *settings,
                                           struct judgement *judgement)
{
    FOR_EACH_ELEMENT (const struct acceptance, acceptance, settings->acceptances) {
        if (!g_pattern_match_simple(acceptance->rows, row_name(judgement->row)))
            continue;
        const enum verdict excused =
            verdict_under(acceptance, judgement, settings->thresholds[CEILING_PERCENT]);
        judgement->verdict = MAX(judgement->verdict, excused);
        if (judgement->verdict == VERDICT_ACCEPTED) {
            judgement->note = acceptance->reason;
            return acceptance;
        }
    }
    return NULL;
}

/* A stored interval is for one row alone, and the samples behind it may be gone. So its reach is
 * scaled to the table as a normal error's would be, but never to less than "the two do not meet".
 */
static double joint_reach(double first, double second, size_t rows)
{
    const double risk = 1 - USUAL_CONFIDENCE;
    const double widening = normal_deviate(risk / (double)rows) / normal_deviate(risk);
    return exp(fmax(first + second, widening * hypot(first, second)));
}

struct estimate unpaired_ratio(struct estimate before, struct estimate after, size_t rows)
{
    const double ratio = after.value / before.value;
    return (struct estimate){
        ratio,
        ratio / joint_reach(fabs(log(after.value / after.low)),
                            fabs(log(before.high / before.value)), rows),
        ratio * joint_reach(fabs(log(after.high / after.value)),
                            fabs(log(before.value / before.low)), rows),
    };
}

static const char *field_for(const struct results *results, const char *workload, const char *field)
{
    const struct results machine = {.manifest = results_machine(results, workload)};
    const json_t *value = results_field(&machine, field);
    return json_is_number(value) ? format_text("%.0f", json_number_value(value))
                                 : results_text(&machine, field);
}

static bool depends_on(const char *field, const struct row *before, const struct row *after)
{
    const bool counted = g_str_equal(before->source, "exact");
    const bool simulated = g_str_equal(before->source, "simulated");
    if (g_str_equal(field, "machine.architecture"))
        return true;
    if (g_str_equal(field, "machine.cpu"))
        return !counted && !simulated;
    /* Another seed is another draw from the same workload, which only an exact figure can tell. */
    if (g_str_equal(field, "seed"))
        return (counted || simulated) && before->figure.value != after->figure.value;
    return !counted;
}

static const char *difference(const char *field, const char *before, const char *after)
{
    return before == after ? NULL : format_text("%s differs: '%s' and '%s'", field, before, after);
}

/* A peer's. A ratio to it moves when it is upgraded. */
static const char *library_of(const struct results *results, const char *backend)
{
    return format_text(
        "%.16s",
        json_text(json_object_get(results_backend(results, backend), "library"), "sha256"));
}

const char *why_not_comparable(const struct comparison *comparison, const struct row *before,
                               const struct row *after)
{
    const char *workload = before->workload;
    const char *const *fields =
        WORDS("machine.architecture", "machine.cpu", "compiler", "flags", "link", "seed");
    const char *why = NULL;
    for (; *fields && !why; fields++)
        if (depends_on(*fields, before, after))
            why = difference(*fields, field_for(comparison->base, workload, *fields),
                             field_for(comparison->new, workload, *fields));
    if (!why && results_workload(comparison->base, workload).hash !=
                    results_workload(comparison->new, workload).hash)
        why = format_text("the workload hash of %s differs", workload);
    const char *versus = before->metric->versus;
    if (!why && versus && *library_of(comparison->base, versus) &&
        *library_of(comparison->new, versus))
        why = difference(format_text("the library of %s", versus),
                         library_of(comparison->base, versus), library_of(comparison->new, versus));
    if (why || isnan(after->figure.value))
        return why;
    why = difference("source", before->source, after->source);
    return why ? why : difference("unit", before->unit, after->unit);
}
