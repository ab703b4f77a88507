/* The verdicts for people: on a terminal, and as Markdown for a pull request. */
#include "cli/gate/verdict.h"

#include "cli/base/format.h"
#include "cli/base/table.h"

#include <stdio.h>

static const char *figure(const struct row *row, double value)
{
    if (isnan(value))
        return "";
    return format_text("%.*f", g_str_equal(row->source, "exact") && value == floor(value) ? 0 : 2,
                       value);
}

static const char *percent(double ratio)
{
    return isfinite(ratio) ? format_text("%+.1f%%", 100 * (ratio - 1)) : "";
}

static const char *interval(struct estimate ratio)
{
    return isfinite(ratio.low + ratio.high)
               ? format_text("[%s, %s]", percent(ratio.low), percent(ratio.high))
               : "";
}

const char *judgement_sentence(const struct judgement *judgement)
{
    const struct row *row = judgement->row;
    g_autoptr(GString) text = g_string_new(verdict_name(judgement->verdict));
    if (!isnan(judgement->ratio.value))
        g_string_append_printf(text, ": %s to %s %s (%s), %s %s", figure(row, judgement->before),
                               figure(row, judgement->after), row->unit, row->source,
                               percent(judgement->ratio.value), interval(judgement->ratio));
    return on_one_line(format_text("%s%s%s", g_strchomp(text->str), *judgement->note ? "; " : "",
                                   judgement->note));
}

static const char *headline(const struct comparison *comparison)
{
    guint counts[VERDICTS] = {0};
    FOR_EACH_ELEMENT (const struct judgement, judgement, comparison->judgements)
        counts[judgement->verdict]++;
    const char *const outcomes[] = {
        "Passed", "Failed", counts[VERDICT_NOT_COMPARABLE] ? "Not comparable" : "Undecided"};
    g_autoptr(GString) text = g_string_new(outcomes[comparison_status(comparison)]);
    const char *separator = ":";
    for (enum verdict verdict = 0; verdict < VERDICTS; verdict++) {
        if (counts[verdict]) {
            g_string_append_printf(text, "%s %u %s", separator, counts[verdict],
                                   verdict_name(verdict));
            separator = ",";
        }
    }
    return g_intern_string(text->str);
}

static const char *what_is_not_ruled_out(const struct comparison *comparison)
{
    const struct judgement *worst = NULL;
    FOR_EACH_ELEMENT (const struct judgement, judgement, comparison->judgements)
        if (judgement->is_timed &&
            (!worst || isnan(judgement->ratio.high) || judgement->ratio.high > worst->ratio.high))
            worst = judgement;
    if (!worst)
        return "No time was judged, so no slowdown is ruled out.";
    if (!isfinite(worst->ratio.high))
        return format_text("No slowdown is ruled out in %s.", row_name(worst->row));
    return format_text("The largest slowdown not ruled out is %.1f%%, in %s.",
                       fmax(0, ceil(1000 * (worst->ratio.high - 1)) / 10), row_name(worst->row));
}

static const char *caption(const struct comparison *comparison)
{
    const double *thresholds = comparison->settings->thresholds;
    return on_one_line(format_text("%s against %s. Allowed: %g%% in time, with %g%% ruled out; %g "
                                   "instructions a send, %g%% in misses, %g%% in "
                                   "bytes. Intervals hold for the whole table at %g%%.",
                                   comparison->new_name, comparison->base_name,
                                   thresholds[TIME_PERCENT], thresholds[CEILING_PERCENT],
                                   thresholds[INSTRUCTIONS_PER_SEND], thresholds[MISSES_PERCENT],
                                   thresholds[BYTES_PERCENT], 100 * USUAL_CONFIDENCE));
}

static void add_judgement(struct table *table, const struct judgement *judgement)
{
    const struct row *row = judgement->row;
    table_texts(table, row->workload, row->subject.backend, row->subject.path->name,
                row->metric->name, row->source, figure(row, judgement->before),
                figure(row, judgement->after), percent(judgement->ratio.value),
                interval(judgement->ratio), verdict_name(judgement->verdict), judgement->note,
                NULL);
}

/* One cause can leave hundreds of rows unjudged, so those are counted under the table. */
static struct table *tabulate(const struct comparison *comparison, bool all)
{
    struct table *table = table_new(caption(comparison));
    table->title = headline(comparison);
    table_headings(table, "lllllrrrrll", "workload", "backend", "path", "metric", "source", "base",
                   "new", "change", "interval", "verdict", "note");
    g_autoptr(json_t) causes = json_object();
    FOR_EACH_ELEMENT (const struct judgement, judgement, comparison->judgements) {
        const enum verdict verdict = judgement->verdict;
        const bool paired = comparison->paired && !isnan(judgement->ratio.low);
        if (!all && (verdict == VERDICT_NOT_COMPARABLE || verdict == VERDICT_NOT_MEASURED)) {
            const char *cause = judgement_sentence(judgement);
            json_object_set_new(
                causes, cause,
                json_integer(json_integer_value(json_object_get(causes, cause)) + 1));
        } else if (all || paired || verdict <= VERDICT_INCONCLUSIVE) {
            add_judgement(table, judgement);
        }
        if (verdict == VERDICT_INCONCLUSIVE || verdict == VERDICT_TOO_NOISY)
            add_once(table->notes, format_text("Undecided: %s", row_name(judgement->row)));
    }
    FOR_EACH_KEY (cause, causes) {
        const int rows = (int)json_integer_value(json_object_get(causes, cause));
        add_once(table->notes, format_text("%d row%s %s", rows, rows == 1 ? "" : "s", cause));
    }
    return table;
}

char *comparison_print(const struct comparison *comparison, bool all)
{
    const struct table *table = tabulate(comparison, all);
    table_print(table, UINT_MAX);
    printf("%s. %s\n", table->title, what_is_not_ruled_out(comparison));
    add_once(table->notes, what_is_not_ruled_out(comparison));
    GString *markdown = g_string_new("");
    table_write_markdown(table, markdown);
    return g_string_free(markdown, FALSE);
}
