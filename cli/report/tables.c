/* The tables of measurements: every metric of each workload, and machines side by side. */
#include "cli/report/content.h"

#include <string.h>

void table_subject(struct table *table, const struct view *view, const struct subject *subject)
{
    table_cell(table,
               (struct table_cell){.text = subject->label ? subject->label : subject->id.backend,
                                   .colour = style_of(view->results, subject->id).colour},
               NULL);
    table_text(table, subject->id.path->name);
    table_text(table, subject->probe);
}

static const char *format_row(const struct row *row, double value)
{
    if (row && g_str_has_prefix(row->unit, "byte"))
        return format_bytes(value);
    const bool is_count = row && g_str_equal(row->source, "exact") && value == floor(value);
    return is_count ? format_text("%.0f", value) : format_number(value);
}

void table_metric(struct table *table, const struct view_workload *workload,
                  const struct subject *subject, const struct metric *metric)
{
    const struct row *row = view_row(workload, subject, metric);
    const struct estimate estimate = view_estimate(workload, subject, metric);
    const bool is_bytes = row && g_str_has_prefix(row->unit, "byte");
    /* The probe has its own column. */
    const char *note = row ? row->note : "";
    const char *probe = format_text("%s probe", subject->probe);
    if (g_str_has_prefix(note, probe))
        note += strlen(probe) + strspn(note + strlen(probe), "; ");
    table_cell(table,
               (struct table_cell){
                   .text = isfinite(estimate.value) ? format_row(row, estimate.value) : "–",
                   .interval =
                       !is_bytes && estimate.low < estimate.high ? format_interval(estimate) : NULL,
                   .is_number = true,
                   .number = estimate.value},
               note);
}

/* The first row of `metric` with a value, or failing that any row of it. */
static const struct row *typical_row(const struct view_workload *workload,
                                     const struct metric *metric)
{
    const struct row *typical = NULL;
    FOR_EACH (const struct subject, subject, workload->subjects) {
        const struct row *row = view_row(workload, subject, metric);
        if (row && (!typical || (isnan(typical->figure.value) && isfinite(row->figure.value))))
            typical = row;
    }
    return typical;
}

static const char *metric_heading(const struct row *row)
{
    g_autofree char *name = g_strdelimit(g_strdup(row->metric->name), "_", ' ');
    if (g_str_equal(row->source, "simulated"))
        return format_text("%s (%s, simulated)", name, row->unit);
    const bool is_plain = !*row->unit || g_str_equal(row->unit, "ratio") ||
                          g_str_equal(row->unit, "count") || g_str_has_prefix(row->unit, "byte");
    return is_plain ? g_intern_string(name) : format_text("%s (%s)", name, row->unit);
}

static void add_workload_table(struct report *report, const struct view_workload *workload)
{
    struct table *table =
        table_add(report->tables, SECTION_TABLES, workload->facts.name, workload->facts.summary);
    table_headings(table, "lll", SUBJECT_HEADINGS);
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    g_autoptr(GString) caption = g_string_new(workload->facts.summary);
    g_string_append(caption, caption->len == 0                     ? ""
                             : g_str_has_suffix(caption->str, ".") ? " "
                                                                   : ". ");
    g_string_append(caption, "95% intervals are in brackets.");
    const char *reason = NULL;
    FOR_EACH (const struct metric, metric, workload->metrics) {
        const struct row *row = typical_row(workload, metric);
        if (!row)
            continue;
        if (isfinite(row->figure.value)) {
            g_ptr_array_add(metrics, (void *)row->metric);
            table_heading(table, metric_heading(row), true);
        } else if (row->note == reason) {
            g_string_truncate(caption, caption->len - 1);
            g_string_append_printf(caption, ", %s.", row->metric->name);
        } else {
            reason = row->note;
            g_string_append_printf(caption, " Not measured (%s): %s.", reason, row->metric->name);
        }
    }
    table->caption = g_intern_string(caption->str);

    g_autoptr(GArray) ranked = view_rank(workload->itself, workload->subjects, workload->ratio);
    FOR_EACH_ELEMENT (const struct standing, each, ranked) {
        table_subject(table, report->view, each->subject);
        FOR_EACH (const struct metric, metric, metrics)
            table_metric(table, workload, each->subject, metric);
    }
}

static const char *name_without_machine(const struct view_workload *workload)
{
    const char *name = workload->facts.name;
    return format_text("%.*s", (int)(strlen(name) - strlen(workload->machine) - 1), name);
}

static void add_machine_table(struct report *report, const char *name)
{
    const struct view *view = report->view;
    struct table *table =
        table_add(report->tables, SECTION_MACHINES, format_text("%s by machine", name),
                  "Each machine is measured against its own baseline; nothing is pooled.");
    table_headings(table, "lll", SUBJECT_HEADINGS);
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    FOR_EACH (struct view_workload, workload, view->workloads) {
        if (!*workload->machine || name_without_machine(workload) != name)
            continue;
        g_ptr_array_add(columns, workload);
        table_heading(table, format_text("%s: time vs %s", workload->machine, workload->baseline),
                      true);
        FOR_EACH (const struct subject, subject, workload->subjects)
            add_once(subjects, subject);
    }
    const struct view_workload *first = columns->pdata[0];
    g_autoptr(GArray) ranked = view_rank(first->itself, subjects, first->ratio);
    FOR_EACH_ELEMENT (const struct standing, each, ranked) {
        table_subject(table, view, each->subject);
        FOR_EACH (const struct view_workload, workload, columns)
            table_metric(table, workload, each->subject, workload->ratio);
    }
}

void add_tables(struct report *report)
{
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    FOR_EACH (const struct view_workload, workload, report->view->workloads) {
        if (*workload->machine)
            add_once(merged, name_without_machine(workload));
        add_workload_table(report, workload);
    }
    FOR_EACH (const char, name, merged)
        add_machine_table(report, name);
}
