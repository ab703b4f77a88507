/* What `sendlab explain` says of a run's two subjects: a sentence, tables and plots. */
#include "cli/report/content.h"

#include "bench/worker/protocol.h"
#include "cli/analysis/difference.h"

struct explained {
    const struct results *results;
    const char *workload;
    struct subject_id ids[2];
    const char *names[2];
    const json_t *attribution;
};

static const char *time_clause(const struct explained *pair)
{
    const struct estimate ratio = paired_ratio(
        (struct pair){pair->results, pair->workload, pair->ids[0], pair->ids[1]}, USUAL_CONFIDENCE);
    if (isnan(ratio.value))
        return format_text("%s and %s were not timed", pair->names[0], pair->names[1]);
    const char *verdict =
        isnan(ratio.low) ? "(too few sets for an interval)"
        : ratio.low > 1 || ratio.high < 1
            ? format_interval(ratio)
            : format_text("%s, which is no measurable difference", format_interval(ratio));
    return format_text("%s takes %.3f times as long as %s %s", pair->names[0], ratio.value,
                       pair->names[1], verdict);
}

static const char *sentence(const struct explained *pair)
{
    const struct difference largest = largest_difference(pair->results, pair->workload, pair->ids);
    if (!largest.what)
        return format_text("On %s, %s. No count that both have differs much.", pair->workload,
                           time_clause(pair));
    return format_text("On %s, %s. The largest measured difference is in %s: %.3f a send against "
                       "%.3f (%s). The counts do not show how much of the time that explains.",
                       pair->workload, time_clause(pair), largest.what, largest.per_send[0],
                       largest.per_send[1], largest.source);
}

static void add_line(struct table *table, const char *what, const double values[2],
                     const char *source)
{
    if (isnan(values[0]) && isnan(values[1]))
        return;
    table_text(table, what);
    const double numbers[] = {values[0], values[1], values[0] - values[1]};
    for (size_t index = 0; index < G_N_ELEMENTS(numbers); index++) {
        const double number = numbers[index];
        const char *text = isnan(number)
                               ? "-"
                               : format_text("%s%.*f", index == 2 && number > 0 ? "+" : "",
                                             fabs(number - round(number)) > 0 ? 3 : 0, number);
        table_number(table, number, text);
    }
    table_text(table, source);
}

static double figure_of(const struct explained *pair, size_t side, const char *metric)
{
    return results_estimate(pair->results, pair->workload, pair->ids[side], metric_named(metric))
        .value;
}

static void add_metric(struct table *table, const struct explained *pair, const char *what,
                       const char *metric)
{
    const struct row *row = NULL;
    for (size_t side = 0; side < 2; side++)
        if (!isnan(figure_of(pair, side, metric)))
            row =
                results_find(pair->results, pair->workload, pair->ids[side], metric_named(metric));
    if (row)
        add_line(table, what, (double[]){figure_of(pair, 0, metric), figure_of(pair, 1, metric)},
                 row->source);
}

static void add_miss_ranges(struct table *table, const struct explained *pair)
{
    struct estimate misses[2];
    for (size_t side = 0; side < 2; side++)
        misses[side] = results_estimate(pair->results, pair->workload, pair->ids[side],
                                        metric_named("misses"));
    if (isnan(misses[0].low) && isnan(misses[1].low))
        return;
    table_text(table, "misses, over placements of the keys");
    for (size_t side = 0; side < 2; side++)
        table_number(table, misses[side].low,
                     isnan(misses[side].low)
                         ? "-"
                         : format_text("%.0f-%.0f", misses[side].low, misses[side].high));
    table_texts(table, "", "exact", NULL);
}

static void add_pair(struct table *table, const char *what, const json_t *values,
                     const char *source)
{
    if (values)
        add_line(table, what,
                 (double[]){json_number_value(json_array_get(values, 0)),
                            json_number_value(json_array_get(values, 1))},
                 source);
}

/* Hardware events, simulated ones and a back end's own counters: whatever the run has. */
static void add_others(struct table *table, const struct explained *pair, bool are_own)
{
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    FOR_EACH (const struct row, row, pair->results->rows)
        if (row->workload == pair->workload &&
            (are_own ? g_str_has_prefix(row->metric->name, WORKER_OWN_COUNTER)
                     : g_str_has_suffix(row->unit, "/send")))
            add_once(metrics, row->metric->name);
    FOR_EACH (const char, metric, metrics) {
        g_autofree char *words = g_strdelimit(g_strdup(metric), "_", ' ');
        add_metric(table, pair, format_text("%s%s", words, are_own ? "" : " a send"), metric);
    }
}

static void add_side_by_side(GPtrArray *tables, const struct explained *pair)
{
    struct table *table = table_add(
        tables, SECTION_EXPLANATION, format_text("%s, side by side", pair->workload),
        "Times and events are of warm caches. Exact counts are of the C probe, from a cold start.");
    table_headings(table, "lrrrl", "", pair->names[0], pair->names[1], "difference", "source");
    add_metric(table, pair, "ns a send", "time");
    add_others(table, pair, false);
    add_metric(table, pair, "data cache lines touched", "data_lines");
    add_metric(table, pair, "sends", "sends");
    double in_class[2], steps[2];
    for (size_t side = 0; side < 2; side++) {
        in_class[side] = figure_of(pair, side, "hits") - figure_of(pair, side, "site_hits");
        steps[side] = per_send(pair->results, pair->workload, pair->ids[side], "probe_steps");
    }
    add_metric(table, pair, "  answered at the site", "site_hits");
    add_line(table, "  in the class or a shared table", in_class, "exact");
    add_metric(table, pair, "  by a miss", "misses");
    add_metric(table, pair, "  by the front end", "answered_elsewhere");
    add_metric(table, pair, "  sent to nil", "nil_sends");
    add_miss_ranges(table, pair);
    add_metric(table, pair, "misses of dropped entries", "conflict_misses");
    add_metric(table, pair, "misses after a change", "invalidation_misses");
    add_line(table, "entries examined a send", steps, "exact");
    const json_t *sites = json_object_get(pair->attribution, "sites");
    if (figure_of(pair, 0, "site_hits") > 0 || figure_of(pair, 1, "site_hits") > 0) {
        add_pair(table, "sites that answer all their hits", json_object_get(sites, "all"), "exact");
        add_pair(table, "sites that answer some", json_object_get(sites, "some"), "exact");
        add_pair(table, "sites that answer none", json_object_get(sites, "none"), "exact");
    }
    add_metric(table, pair, "bytes", "bytes");
    add_others(table, pair, true);
}

static void add_attribution(GPtrArray *tables, const struct explained *pair, size_t most_of_a_kind)
{
    static const char *const members[] = {"site_hits", "probe_steps", "misses"};
    const json_t *most = json_object_get(pair->attribution, "most");
    if (!json_array_size(most))
        return;
    struct table *table = table_add(
        tables, SECTION_EXPLANATION, format_text("%s, where they differ", pair->workload),
        format_text("Where the counts differ most: %s less %s.", pair->names[0], pair->names[1]));
    table_headings(table, "llrrrr", "", "name", "share", "at site", "examined", "misses");
    for (size_t index = 0; index < json_array_size(most); index++) {
        const json_t *entry = json_array_get(most, index);
        if (index >= most_of_a_kind && json_text(json_array_get(most, index - most_of_a_kind),
                                                 "kind") == json_text(entry, "kind"))
            continue;
        const double share = 100 * json_number_value(json_object_get(entry, "share"));
        table_text(table, json_text(entry, "kind"));
        table_text(table, json_text(entry, "name"));
        table_number(table, share, format_text("%.0f%%", share));
        for (size_t column = 0; column < G_N_ELEMENTS(members); column++) {
            const json_t *both = json_object_get(entry, members[column]);
            const double change = json_number_value(json_array_get(both, 0)) -
                                  json_number_value(json_array_get(both, 1));
            table_number(table, change, format_text("%+.0f", change));
        }
    }
}

static void add_instructions(GPtrArray *tables, const struct explained *pair)
{
    const json_t *list =
        json_object_get(results_field(pair->results, "explanation.instructions"), pair->workload);
    if (!json_array_size(list))
        return;
    struct table *table =
        table_add(tables, SECTION_EXPLANATION, format_text("%s, instructions", pair->workload),
                  "Those of the two libraries whose counts a send differ most.");
    table_headings(table, "llrrrl", "function", "instruction", pair->names[0], pair->names[1],
                   "difference", "source");
    FOR_EACH_JSON (entry, list) {
        table_text(table, json_text(entry, "function"));
        add_pair(table, json_text(entry, "text"), json_object_get(entry, "per_send"), "simulated");
    }
}

static void plot_probe_lengths(GPtrArray *figures, const struct explained *pair)
{
    g_autoptr(GArray) marks = marks_new();
    for (size_t side = 0; side < 2; side++)
        for (unsigned length = 1;; length++) {
            const double hits = figure_of(pair, side, format_text("probe_length_%u", length));
            const struct mark mark = {
                .label = pair->names[side],
                .style = style_in_series(style_of(pair->results, pair->ids[side]), (unsigned)side),
                .x = length,
                .y = {hits, NAN, NAN}};
            if (isnan(hits))
                break;
            if (hits > 0)
                g_array_append_val(marks, mark);
        }
    if (!marks->len)
        return;
    struct figure *figure =
        figure_add(figures, format_text("probes-%s", pair->workload), SECTION_EXPLANATION,
                   format_text("%s: probe lengths", pair->workload));
    figure->subtitle = "Exact counts over the whole trace. A length of 16 includes longer ones.";
    chart_curves(figure, marks, (struct axis){.title = "entries examined", .is_linear = true},
                 (struct axis){.title = "hits"});
}

void add_explanation(struct report *report, size_t most_of_a_kind)
{
    const struct results *results = report->view->results;
    const json_t *subjects = results_field(results, "explanation.subjects");
    struct explained pair = {.results = results};
    for (size_t side = 0; side < 2; side++) {
        const json_t *subject = json_array_get(subjects, side);
        if (!subject)
            return;
        pair.ids[side] = (struct subject_id){json_text(subject, "backend"),
                                             path_named(json_text(subject, "path"))};
        pair.names[side] = format_text("%s:%s", pair.ids[side].backend, pair.ids[side].path->name);
    }
    FOR_EACH_JSON (workload, results_field(results, "workloads")) {
        pair.workload = json_text(workload, "name");
        pair.attribution =
            json_object_get(results_field(results, "explanation.traces"), pair.workload);
        if (is_mean(pair.workload))
            continue;
        const char *probes[] = {results_probe(results, pair.ids[0]),
                                results_probe(results, pair.ids[1])};
        add_once(report->sentences, sentence(&pair));
        if (*probes[0] && *probes[1] && probes[0] != probes[1])
            add_once(report->sentences,
                     format_text("The probe of %s is in %s, and that of %s in %s.", pair.names[0],
                                 probes[0], pair.names[1], probes[1]));
        add_side_by_side(report->tables, &pair);
        add_instructions(report->tables, &pair);
        add_attribution(report->tables, &pair, most_of_a_kind);
        plot_probe_lengths(report->figures, &pair);
    }
}
