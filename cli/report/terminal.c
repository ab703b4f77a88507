/* What a run prints: the advice, and the ranking behind it. The rest is on the page. */
#include "cli/report/report.h"

#include "cli/analysis/rows.h"
#include "cli/base/command.h"
#include "cli/report/content.h"
#include "cli/report/contest.h"
#include "cli/report/counters.h"

#include <stdio.h>

enum {
    MOST_RANKED_WORKLOADS = 3,
    MOST_EXPLAINED_LINES = 100,
    MOST_NAMED_OF_A_KIND = 2,
    MOST_CAUTION_LINES = 4,
    LINE_WIDTH = 100
};

static double value_beside(const struct results *results, const struct row *row, const char *metric)
{
    return results_estimate(results, row->workload, row->subject, metric_named(metric)).value;
}

static const char *fixed(double value, int places)
{
    return isnan(value) ? "-" : format_text("%.*f", places, value);
}

static const char *two_places(double value)
{
    return fixed(value, value < 100 ? 2 : 0);
}

static const char *kilobytes(double bytes)
{
    return bytes >= 0 ? format_text("%.1f kB", bytes / 1e3) : "-";
}

/* With its range, where it depends on how the keys fall. */
static const char *misses_text(struct estimate misses)
{
    return misses.low < misses.high
               ? format_text("%.0f [%.0f, %.0f]", misses.value, misses.low, misses.high)
               : fixed(misses.value, 0);
}

static bool is_sweep(const struct results *results)
{
    return g_str_equal(results_text(results, "kind"), "sweep");
}

/* The subjects that were set against the floor, fastest first. */
static GArray *ranking_of(const struct view_workload *workload)
{
    const struct metric *ratio = metric_usual_ratio(TIME_METRIC);
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    FOR_EACH (struct subject, subject, workload->subjects)
        if (view_row(workload, subject, ratio))
            g_ptr_array_add(subjects, subject);
    return view_rank(workload->itself, subjects, view_common_measure(workload, subjects));
}

static void print_full_ranking(const struct view_workload *workload)
{
    struct table *table =
        table_new(format_text("%s: %s", workload->facts.name, workload->facts.summary));
    table_headings(table, "lllrrr", "back end", "path", "probe", "ns/send", "x floor",
                   "95% interval");
    /* To each peer, and to what --versus named. */
    g_autoptr(GPtrArray) other_ratios = g_ptr_array_new();
    FOR_EACH (const struct metric, metric, workload->metrics)
        if (metric->ratio_of && metric != workload->ratio) {
            add_once(other_ratios, metric);
            table_heading(table, format_text("x %s", metric->versus), true);
        }
    const struct metric *misses = metric_named("misses");
    const bool shows_misses =
        is_sweep(workload->results) && g_ptr_array_find(workload->metrics, misses, NULL);
    if (shows_misses)
        table_heading(table, "misses", true);
    table_headings(table, "rrl",
                   workload->memory == BYTES_METRIC ? view_memory_title(workload) : "memory",
                   "code", "");

    g_autoptr(GArray) ranking = ranking_of(workload);
    FOR_EACH_ELEMENT (const struct standing, each, ranking) {
        const struct subject *subject = each->subject;
        const struct row *row = view_row(workload, subject, metric_usual_ratio(TIME_METRIC));
        const struct estimate ratio = row->figure;
        table_texts(table, subject->id.backend, subject->id.path->name,
                    is_peer(subject) ? "" : subject->probe,
                    two_places(view_estimate(workload, subject, TIME_METRIC).value),
                    two_places(ratio.value),
                    isnan(ratio.low) ? "-" : format_text("%.2f-%.2f", ratio.low, ratio.high), NULL);
        FOR_EACH (const struct metric, metric, other_ratios)
            table_text(table, two_places(view_estimate(workload, subject, metric).value));
        if (shows_misses)
            table_text(table, misses_text(view_estimate(workload, subject, misses)));
        table_texts(table, kilobytes(view_estimate(workload, subject, workload->memory).value),
                    kilobytes(code_size(workload->itself, subject)),
                    isnan(ratio.value) ? row->note : "", NULL);
    }
    table_print_brief(table);
}

/* Where nothing is ranked in full, the page's first table, with a line for each of its cells. */
static void print_findings(const struct view *view)
{
    struct report *report = report_new(view);
    add_findings(report);
    const struct table *findings = report->tables->pdata[0];
    struct table *table = table_new("");
    table_headings(table, "lll", "workload", "", "");
    for (unsigned row = 1; row <= table_row_count(findings); row++) {
        const char *title = table_cell_text(table_at(findings, row, 0));
        for (unsigned column = 1; column < findings->column_count; column++)
            if (table_at(findings, row, column)->colour) {
                table_texts(table, title, table_at(findings, 0, column)->text,
                            table_cell_text(table_at(findings, row, column)), NULL);
                title = "";
            }
    }
    table_print_brief(table);
}

static void print_wrapped(const char *lead, const char *text)
{
    g_auto(GStrv) words = g_strsplit(on_one_line(text), " ", -1);
    int column = 0;
    for (char **word = words; *word; word++) {
        if (column && column + (int)strlen(*word) >= LINE_WIDTH) {
            column = printf("\n%*s%s", (int)strlen(lead), "", *word) - 1;
            continue;
        }
        column += printf("%s%s", column ? " " : lead, *word);
    }
    putchar('\n');
}

/* What --explain counted. A longer table is left to summary.csv. */
static void print_explanations(const struct results *results)
{
    struct table *table =
        table_new("Hits (some at the site), kinds of miss and other sends, over each whole trace");
    table_headings(table, "lllrrrrrrrrrrrr", "workload", "back end", "path", "sends", "hits",
                   "at site", "cold", "conflict", "invalidation", "uncacheable", "nil", "elsewhere",
                   "steps/probe", "growths", "flushes");
    static const char *const counts[] = {"sends",
                                         "hits",
                                         "site_hits",
                                         "cold_misses",
                                         "conflict_misses",
                                         "invalidation_misses",
                                         "uncacheable_misses",
                                         "nil_sends",
                                         "answered_elsewhere"};
    FOR_EACH (const struct row, row, results->rows) {
        if (row->metric != metric_named("hits") || isnan(row->figure.value))
            continue;
        table_texts(table, row->workload, row->subject.backend, row->subject.path->name, NULL);
        for (size_t index = 0; index < G_N_ELEMENTS(counts); index++)
            table_text(table, fixed(value_beside(results, row, counts[index]), 0));
        const double probes = row->figure.value + value_beside(results, row, "misses");
        table_texts(table, two_places(value_beside(results, row, "probe_steps") / probes),
                    fixed(value_beside(results, row, "growths"), 0),
                    fixed(value_beside(results, row, "flushes"), 0), NULL);
    }
    if (table_row_count(table) < MOST_EXPLAINED_LINES)
        table_print_brief(table);
}

/* Two cells: the change, and its interval. */
static void add_change(struct table *table, const struct results *results, const struct row *row,
                       const struct metric *metric)
{
    const struct estimate ratio = results_estimate(results, row->workload, row->subject, metric);
    table_text(table, isnan(ratio.value) ? "-" : format_text("%+.1f%%", 100 * (ratio.value - 1)));
    table_text(table, isnan(ratio.low) ? ""
                                       : format_text("[%+.1f, %+.1f]", 100 * (ratio.low - 1),
                                                     100 * (ratio.high - 1)));
}

/* A run of runtimes alone is there to set the others against the first. False if it is none. */
static bool print_runtimes(const struct results *results)
{
    const json_t *backends = results_field(results, "backends");
    const char *first = json_text(json_array_get(backends, 1), "name");
    for (size_t index = 1; index < MAX(json_array_size(backends), 3); index++)
        if (!results_has_role(results, json_text(json_array_get(backends, index), "name"),
                              ROLE_PEER))
            return false;
    const struct metric *ratio = metric_versus(TIME_METRIC, first);
    struct table *table =
        table_new(format_text("The change in time from %s, with 95%% intervals", first));
    table_headings(table, "lllrrll", "workload", "runtime", "path", "ns/send", "change", "", "");
    FOR_EACH (const struct row, row, results->rows) {
        if (row->metric != TIME_METRIC || row->subject.backend == first ||
            row->subject.path->plain == DIRECT_PATH)
            continue;
        table_texts(table, row->workload, row->subject.backend, row->subject.path->name,
                    two_places(row->figure.value), NULL);
        add_change(table, results, row, ratio);
        table_text(table, isnan(row->figure.value) ? row->note : "");
    }
    table_print_brief(table);
    return true;
}

static void print_program_table(const struct results *results)
{
    struct table *table = table_new("Whole programs: the change in CPU time from each one's "
                                    "first runtime, measured and as replay predicts it");
    table_headings(table, "lllrrrrlrll", "program", "back end", "path", "CPU ms", "peak MB",
                   "code MB", "measured", "", "predicted", "", "");
    const char *workload = NULL;
    FOR_EACH (const struct row, row, results->rows) {
        if (row->metric != CPU_TIME_METRIC)
            continue;
        table_texts(table, row->workload == workload ? "" : row->workload, row->subject.backend,
                    row->subject.path->name, fixed(row->figure.value, 1),
                    fixed(value_beside(results, row, row->metric->memory) / 1e6, 1),
                    fixed(value_beside(results, row, "code_bytes") / 1e6, 2), NULL);
        const struct metric *ratio = results_usual_ratio(results, row->workload, row->metric);
        add_change(table, results, row, ratio);
        add_change(table, results, row, metric_predicted(ratio->versus));
        const bool is_baseline =
            row->subject.backend == ratio->versus && row->subject.path->compiler;
        table_text(table, isnan(row->figure.value) ? row->note
                          : is_baseline
                              ? format_text("%.*s", (int)strcspn(row->note, ":;"), row->note)
                              : "");
        workload = row->workload;
    }
    table_print_brief(table);
}

/* A run that timed nothing has only these to show. A timed one shows them if `is_wanted`. */
static void print_counts(const struct results *results, bool is_wanted)
{
    struct table *table = table_new("");
    table_headings(table, "lllrrr", "workload", "back end", "path", "bytes", "misses",
                   "instructions/send");
    FOR_EACH (const struct row, row, results->rows) {
        if (is_time(row->metric) && !is_wanted)
            return;
        if (row->metric == BYTES_METRIC && !isnan(row->figure.value))
            table_texts(table, row->workload, row->subject.backend, row->subject.path->name,
                        fixed(row->figure.value, 0),
                        misses_text(results_estimate(results, row->workload, row->subject,
                                                     metric_named("misses"))),
                        two_places(value_beside(results, row, "instructions")), NULL);
    }
    table_print_brief(table);
}

/* A shard's trace may be in another shard, and a merged run's on another machine. Only what
 * runs on GCC's runtime can be recorded. */
static void warn_of_no_prediction(const struct view_workload *workload)
{
    const char *name = workload->facts.name;
    if (workload->ratio == metric_usual_ratio(CPU_TIME_METRIC) &&
        g_str_has_prefix(name, "command-") && !*workload->machine &&
        !results_field(workload->results, "shard") && !trace_of_program(workload->results, name))
        notice("%s has no prediction: record it as '%s.trace', and add that file to --workloads",
               name, strchr(name, '-') + 1);
}

static void print_counters(const struct view *view)
{
    struct report *report = report_new(view);
    add_counters(report);
    FOR_EACH (const struct table, table, report->tables)
        table_print_brief(table);
    FOR_EACH (const char, sentence, report->sentences)
        printf("%s\n\n", sentence);
}

static void print_descriptions(const struct report *report)
{
    unsigned count = 0;
    FOR_EACH (const struct subject, subject, report->view->subjects) {
        const char *summary = first_description(report, subject);
        if (summary)
            print_wrapped("  ", format_text("%s: %s", base_name(subject), summary));
        count += summary != NULL;
    }
    if (count)
        putchar('\n');
}

static void print_tables(const struct report *report)
{
    const struct view *view = report->view;
    const struct results *results = view->results;
    /* In the order in which they were asked for. */
    const json_t *listed = json_object_get(results->manifest, "workloads");
    g_autoptr(GPtrArray) workloads = g_ptr_array_new();
    FOR_EACH_JSON (entry, listed)
        FOR_EACH (struct view_workload, workload, view->workloads)
            if (workload->facts.name == json_text(entry, "name"))
                g_ptr_array_add(workloads, workload);

    const bool few = json_array_size(listed) <= MOST_RANKED_WORKLOADS;
    bool has_ranking = print_runtimes(results) || few;
    FOR_EACH (const struct view_workload, workload, workloads) {
        if (few || g_str_equal(workload->facts.kind, "mean")) {
            print_full_ranking(workload);
            has_ranking = true;
        }
        warn_of_no_prediction(workload);
    }
    if (!has_ranking)
        print_findings(view);
    print_descriptions(report);
    print_counters(view);
    print_counts(results, is_sweep(results) && !few);
    print_explanations(results);
    print_program_table(results);
}

/* Long tables may have pushed the advice off the screen. */
static void print_in_short(const struct report *report)
{
    g_autoptr(GString) line = g_string_new(NULL);
    FOR_EACH_ELEMENT (const struct advice, advice, report->advice)
        if (advice->brief)
            g_string_append_printf(line, "%s %s", line->len ? ";" : "In short, use", advice->brief);
    if (line->len)
        print_wrapped("", format_text("%s.", line->str));
}

void print_ranking(const struct results *results)
{
    const struct view *view = view_new(results);
    struct report *explanation = report_new(view), *rest = report_new(view);
    add_explanation(explanation, MOST_NAMED_OF_A_KIND);
    if (!explanation->tables->len) {
        add_advice(rest);
        FOR_EACH_ELEMENT (const struct advice, advice, rest->advice) {
            print_wrapped("", advice->headline);
            for (char **reason = advice->reasons; *reason; reason++)
                print_wrapped("  - ", *reason);
            putchar('\n');
        }
        print_tables(rest);
    }
    FOR_EACH (const struct table, table, explanation->tables) {
        printf("%s. ", table->title);
        table_print(table, UINT_MAX);
    }
    FOR_EACH (const char, sentence, explanation->sentences)
        printf("%s\n\n", sentence);
    add_cautions(rest);
    FOR_EACH (const struct table, caution, rest->tables)
        if (table_row_count(caution) <= MOST_CAUTION_LINES)
            table_print(caution, MOST_CAUTION_LINES);
        else
            print_wrapped("", format_text("%s: %u rows, which the page lists.", caution->title,
                                          table_row_count(caution)));
    add_worth(rest);
    FOR_EACH (const char, sentence, rest->sentences)
        puts(sentence);
    print_in_short(rest);
}
