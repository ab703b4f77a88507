/* A row is an estimate from its samples, with a note on whatever is lacking. */
#include "cli/analysis/rows.h"

#include "cli/base/command.h"
#include "cli/base/format.h"

struct baseline baseline_parse(const struct results *results, const char *text)
{
    struct baseline baseline = {g_intern_string(text), g_intern_string(text), NULL};
    const char *colon = strrchr(text, ':');
    if (colon && !results_backend(results, text)) {
        baseline.backend = format_text("%.*s", (int)(colon - text), text);
        baseline.path = path_named(colon + 1);
    }
    if (results_backend(results, baseline.backend))
        return baseline;
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH_JSON (backend, results_field(results, "backends"))
        add_once(names, json_text(backend, "name"));
    fail_unknown("back end in this run", baseline.backend, as_words(names));
}

bool baseline_find(struct pair *pair, const GArray *subjects, struct baseline baseline)
{
    const bool is_floor = g_str_equal(baseline.backend, FLOOR);
    const struct path *wanted = baseline.path ? baseline.path
                                : is_floor ? path_linked(DIRECT_PATH, pair->subject.path->is_static)
                                           : pair->subject.path;
    guint paths = 0;
    FOR_EACH_ELEMENT (const struct subject_id, other, subjects) {
        if (other->backend != baseline.backend)
            continue;
        pair->baseline = *other;
        paths++;
        if (other->path == wanted)
            return is_floor || !same_subject(*other, pair->subject);
    }
    return paths == 1 && !baseline.path &&
           !is_rebuilt(pair->results, pair->workload, pair->baseline) &&
           !is_rebuilt(pair->results, pair->workload, pair->subject);
}

const char *note_with(const char *note, const char *remark)
{
    return format_text("%s%s%s", note, *note ? "; " : "", remark);
}

static void add_estimate(struct results *results, struct row row, struct estimate estimate)
{
    if (!isnan(estimate.value) && isnan(estimate.low) && !g_str_equal(row.source, "exact"))
        row.note = note_with(row.note, format_text("an interval needs %zu sets",
                                                   sign_test_minimum(USUAL_CONFIDENCE)));
    row.figure = estimate;
    results_add_row(results, row);
}

/* Why a subject has no time, or "". */
static const char *absence(const struct results *results, const char *workload,
                           struct subject_id subject)
{
    FOR_EACH (const struct process_set, set, results_sets(results, workload)) {
        const struct measurement *measurement = set_measurement(set, subject);
        if (measurement && *measurement->empty)
            return measurement->empty;
    }
    const struct row *row = results_find(
        results, workload, subject,
        results_usual_ratio(results, workload, time_metric_of(results, workload, subject)));
    return row && isnan(row->figure.value) ? row->note : "";
}

static void add_timed_row(struct results *results, struct pair pair, const struct metric *metric,
                          GArray *samples)
{
    const char *probe = results_probe(results, pair.subject);
    const char *note = *probe && !is_program(results_workload(results, pair.workload))
                           ? format_text("%s probe", probe)
                           : "";
    if (is_rebuilt(results, pair.workload, pair.subject))
        note = format_text("rebuilt by %s%s", pair.subject.path->compiler,
                           *probe ? "" : " as this path's baseline: it calls objc_msg_lookup");
    if (lacks_quiet_rounds(pair, metric->ratio_of))
        note = note_with(note, BUSY_NOTE);
    if (!samples->len) {
        const char *own = absence(results, pair.workload, pair.subject);
        const char *other = absence(results, pair.workload, pair.baseline);
        note = *own     ? own
               : *other ? format_text("%s: %s", pair.baseline.backend, other)
                        : "samples.csv lacks their samples";
    }
    const struct row row = {.workload = pair.workload,
                            .subject = pair.subject,
                            .metric = metric,
                            .unit = metric->unit,
                            .source = "clock",
                            .note = note,
                            .samples = samples};
    add_estimate(results, row, estimate_times(results, pair.workload, samples, USUAL_CONFIDENCE));
}

static void add_ratio_row(struct results *results, struct pair pair, const GArray *subjects,
                          struct baseline baseline)
{
    if (!baseline_find(&pair, subjects, baseline))
        return;
    g_autoptr(GArray) samples = paired_samples(pair);
    add_timed_row(
        results, pair,
        metric_versus(time_metric_of(results, pair.workload, pair.subject), baseline.text),
        samples);
}

void add_ratio_rows(struct results *results, const char *workload, struct baseline baseline)
{
    g_autoptr(GArray) subjects = results_subjects(results, workload);
    FOR_EACH_ELEMENT (const struct subject_id, subject, subjects)
        add_ratio_row(results, (struct pair){results, workload, *subject, *subject}, subjects,
                      baseline);
}

/* A metric has one row. A value displaces an empty cell: so callgrind's `instructions` stand in
 * where there is no PMU, and where there is one they are `simulated_instructions`. */
static void add_exact_row(struct results *results, struct row row)
{
    struct row *present = results_find(results, row.workload, row.subject, row.metric);
    if (present && isnan(present->figure.value) &&
        (!isnan(row.figure.value) || row.source != present->source)) {
        row.samples = present->samples;
        *present = row;
        return;
    }
    if (present && row.source != present->source)
        row.metric = metric_named(format_text("%s_%s", row.source, row.metric->name));
    results_add_row(results, row);
}

/* What each timed set counted beside the time: its figures come in one order. */
static bool add_counted_row(struct results *results, struct row row, size_t place)
{
    const GPtrArray *sets = results_sets(results, row.workload);
    g_autoptr(GArray) samples = row.samples = samples_new();
    FOR_EACH (const struct process_set, set, sets) {
        const struct measurement *measurement =
            set->number ? set_measurement(set, row.subject) : NULL;
        if (!measurement || place >= json_array_size(measurement->figures))
            continue;
        const struct row one = row_with_figure(row, json_array_get(measurement->figures, place));
        if (!isnan(one.figure.value))
            sample_put(samples, set->number, one.figure.value);
        if (!row.metric || !isnan(one.figure.value))
            row = one;
    }
    if (row.metric)
        add_estimate(results, row,
                     estimate_median((const void *)samples->data, samples->len, USUAL_CONFIDENCE));
    return row.metric;
}

static void add_figure_rows(struct results *results, struct row row)
{
    for (size_t place = 0; add_counted_row(results, row, place); place++)
        continue;
    const GPtrArray *sets = results_sets(results, row.workload);
    FOR_EACH (const struct process_set, set, sets) {
        const struct measurement *measurement =
            set->number ? NULL : set_measurement(set, row.subject);
        FOR_EACH_JSON (figure, measurement ? measurement->figures : NULL)
            add_exact_row(results, row_with_figure(row, figure));
    }
}

void add_measured_rows(struct results *results, const char *workload, const GArray *baselines)
{
    g_autoptr(GArray) subjects = results_subjects(results, workload);
    for (guint index = 0; index < subjects->len; index++) {
        const struct subject_id subject = g_array_index(subjects, struct subject_id, index);
        const struct pair pair = {results, workload, subject, subject};
        g_autoptr(GArray) times = time_samples(results, workload, subject);
        if (times->len || *absence(results, workload, subject)) {
            add_timed_row(results, pair, time_metric_of(results, workload, subject), times);
            FOR_EACH_ELEMENT (const struct baseline, baseline, baselines)
                add_ratio_row(results, pair, subjects, *baseline);
        }
        add_figure_rows(results, (struct row){.workload = workload, .subject = subject});
    }
}
