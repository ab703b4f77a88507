/* A run in the formats of the services that draw figures over commits. */
#include "cli/report/report.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"
#include "cli/model/folder.h"

/* A figure, under names that depend on nothing else in its run. */
struct point {
    const char *benchmark, *measure;
    const struct row *row;
};

/* Version 0 of the Bencher Metric Format: {BENCHMARK: {MEASURE: {value, ...}}}. */
static void add_for_bencher(json_t *all, struct point point)
{
    const struct estimate figure = point.row->figure;
    if (!json_object_get(all, point.benchmark))
        json_object_set_new(all, point.benchmark, json_object());
    /* Jansson makes no number of a NAN, and `o*` then leaves the member out. */
    json_object_set_new(json_object_get(all, point.benchmark), point.measure,
                        json_pack("{sf so* so*}", "value", figure.value, "lower_value",
                                  json_real(figure.low), "upper_value", json_real(figure.high)));
}

/* The action's customSmallerIsBetter. It shows `range` as it is, so an interval may be lopsided. */
static void add_for_action(json_t *all, struct point point, const struct results *results)
{
    const struct row *row = point.row;
    const char *range = isnan(row->figure.low) || isnan(row->figure.high)
                            ? NULL
                            : format_text("%g to %g", row->figure.low, row->figure.high);
    const char *cpu =
        json_text(json_object_get(results_machine(results, row->workload), "machine"), "cpu");
    json_array_append_new(all, json_pack("{ss ss sf ss* ss*}", "name",
                                         format_text("%s %s", point.benchmark, point.measure),
                                         "unit", row->unit, "value", row->figure.value, "range",
                                         range, "extra", *cpu ? cpu : NULL));
}

/* Paired ratios, and the counts that the gate judges. Bare times drift with the machine. */
static bool is_comparable(const struct results *results, const struct row *row)
{
    return (row->metric->ratio_of || row->metric->threshold != NO_THRESHOLD) &&
           !g_str_equal(row->subject.backend, FLOOR) &&
           !results_has_role(results, row->subject.backend, ROLE_BOUND);
}

/* summary.csv says `simulated` and `static` only where a run has the other kind too. */
static struct point point_of(const struct results *results, const struct row *row)
{
    const struct subject_id subject = row->subject;
    const bool is_static = g_str_equal(results_text(results, "link"), "static") &&
                           !results_has_role(results, subject.backend, ROLE_PEER) &&
                           !is_program(results_workload(results, row->workload));
    const bool is_simulated =
        g_str_equal(row->source, "simulated") && !g_str_has_prefix(row->metric->name, "simulated_");
    return (struct point){
        .benchmark =
            format_text("%s/%s:%s", row->workload, subject.backend,
                        (is_static ? path_linked(subject.path, true) : subject.path)->name),
        .measure = format_text("%s%s", is_simulated ? "simulated_" : "", row->metric->name),
        .row = row};
}

/* Names the empty cells: a line for each measure and reason. */
static void tell_of_empty(GArray *points)
{
    FOR_EACH_ELEMENT (const struct point, first, points) {
        const char *measure = first->measure, *reason = first->row->note;
        g_autoptr(GString) names = g_string_new("");
        FOR_EACH_ELEMENT (struct point, point, points)
            if (point->benchmark && point->measure == measure && point->row->note == reason)
                g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                       (const char *)g_steal_pointer(&point->benchmark));
        if (names->len)
            notice("left out %s (%s): %s", measure, *reason ? reason : "not measured", names->str);
    }
}

void report_export(const char *folder, const char *format, const char *out)
{
    const bool is_for_bencher = g_str_equal(format, "bencher");
    if (!is_for_bencher && !g_str_equal(format, "github-action-benchmark"))
        fail_usage("--export takes bencher or github-action-benchmark, not '%s'", format);
    claim_output(out);
    struct results *results = results_read(folder);
    g_autoptr(json_t) all = is_for_bencher ? json_object() : json_array();
    g_autoptr(GArray) empty = g_array_new(FALSE, FALSE, sizeof(struct point));
    FOR_EACH (const struct row, row, results->rows) {
        if (!is_comparable(results, row))
            continue;
        const struct point point = point_of(results, row);
        if (!isfinite(row->figure.value))
            g_array_append_val(empty, point);
        else if (is_for_bencher)
            add_for_bencher(all, point);
        else
            add_for_action(all, point, results);
    }
    tell_of_empty(empty);
    if (!json_object_size(all) && !json_array_size(all))
        fail("%s has no ratio or count to export", folder);
    g_autofree char *text = json_dumps(all, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    g_autofree char *lines = g_strconcat(text, "\n", NULL);
    write_file(out ? out : "/dev/stdout", lines, -1);
    results_free(results);
}
