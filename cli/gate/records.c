/* The verdicts for programs: JUnit XML and CSV, each with every row. */
#include "cli/gate/verdict.h"

#include "cli/base/format.h"
#include "cli/base/sheet.h"
#include "cli/base/table.h"

enum outcome { FAILURE, ERROR, SKIPPED, PASSED, OUTCOMES };

static enum outcome outcome_of(enum verdict verdict, bool is_strict)
{
    const enum status status = verdict_status(verdict, is_strict);
    if (status != STATUS_FINE)
        return status == STATUS_FINDING ? FAILURE : ERROR;
    return verdict == VERDICT_INCONCLUSIVE ? SKIPPED : PASSED;
}

char *comparison_as_junit(const struct comparison *comparison)
{
    static const char *const elements[] = {"failure", "error", "skipped"};
    const GArray *judgements = comparison->judgements;
    guint counts[OUTCOMES] = {0};
    g_autoptr(GString) cases = g_string_new("");
    FOR_EACH_ELEMENT (const struct judgement, judgement, judgements) {
        const enum outcome outcome = outcome_of(judgement->verdict, comparison->is_strict);
        counts[outcome]++;
        html_append(cases, "    <testcase classname=\"sendlab.%s\" name=\"%s\">",
                    on_one_line(judgement->row->metric->name), row_name(judgement->row));
        if (outcome == PASSED)
            html_append(cases, "<system-out>%s</system-out>", judgement_sentence(judgement));
        else
            html_append(cases, "<%s message=\"%s\"/>", elements[outcome],
                        judgement_sentence(judgement));
        g_string_append(cases, "</testcase>\n");
    }
    return g_strdup_printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                           "  <testsuite name=\"sendlab\" tests=\"%u\" failures=\"%u\" "
                           "errors=\"%u\" skipped=\"%u\">\n%s  </testsuite>\n</testsuites>\n",
                           judgements->len, counts[FAILURE], counts[ERROR], counts[SKIPPED],
                           cases->str);
}

char *comparison_as_csv(const struct comparison *comparison)
{
    GString *sheet =
        g_string_new("workload,backend,path,metric,source,verdict,base,new,ratio,low,high,note\n");
    FOR_EACH_ELEMENT (const struct judgement, judgement, comparison->judgements) {
        const struct row *row = judgement->row;
        const struct estimate ratio = judgement->ratio;
        sheet_add_row(
            sheet,
            WORDS(row->workload, row->subject.backend, row->subject.path->name, row->metric->name,
                  row->source, verdict_name(judgement->verdict)),
            NUMBERS(judgement->before, judgement->after, ratio.value, ratio.low, ratio.high),
            WORDS(judgement->note));
    }
    return g_string_free(sheet, FALSE);
}
