/* The tables of measurements: every metric of each workload, and machines side by side. */
#include "cli/report/content.h"

#include <math.h>
#include <string.h>

void table_contender_headings(struct table *table)
{
    table_heading(table, "Back end", false);
    table_heading(table, "Path", false);
    table_heading(table, "Probe", false);
}

void table_contender(struct table *table, const struct view *view,
                     const struct contender *contender)
{
    table_cell(
        table,
        (struct table_cell){.text = contender->label ? contender->label : contender->id.backend,
                            .colour = style_of(view->results, contender->id).colour},
        NULL);
    table_text(table, contender->id.path->name);
    table_text(table, contender->probe);
}

static const char *format_row(const struct row *row, double value)
{
    if (row && g_str_has_prefix(row->unit, "byte"))
        return format_bytes(value);
    const bool is_count = row && g_str_equal(row->source, "exact") && value == floor(value);
    return is_count ? format_text("%.0f", value) : format_number(value);
}

void table_metric(struct table *table, const struct view *view,
                  const struct view_workload *workload, const struct contender *contender,
                  const struct metric *metric)
{
    const struct row *row = view_row(view, workload, contender, metric);
    const struct estimate estimate = view_estimate(view, workload, contender, metric);
    const bool is_bytes = row && g_str_has_prefix(row->unit, "byte");
    /* The probe has its own column. */
    const char *note = row ? row->note : "";
    const char *probe = format_text("%s probe", contender->probe);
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
static const struct row *typical_row(const struct view *view, const struct view_workload *workload,
                                     const struct metric *metric)
{
    const struct row *typical = NULL;
    for (unsigned index = 0; index < workload->contenders->len; index++) {
        const struct row *row =
            view_row(view, workload, workload->contenders->pdata[index], metric);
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

struct ranking {
    const struct view *view;
    const struct view_workload *workload;
};

static int compare_by_time(const void *left, const void *right, void *context)
{
    const struct ranking *ranking = context;
    const struct view_workload *workload = ranking->workload;
    /* fmin turns NaN into the infinity that sorts last. */
    const double a = fmin(view_estimate(ranking->view, workload,
                                        *(const struct contender *const *)left, workload->ratio)
                              .value,
                          INFINITY);
    const double b = fmin(view_estimate(ranking->view, workload,
                                        *(const struct contender *const *)right, workload->ratio)
                              .value,
                          INFINITY);
    return (a > b) - (a < b);
}

static void add_workload_table(struct report *report, const struct view_workload *workload)
{
    const struct view *view = report->view;
    struct table *table =
        table_add(report->tables, SECTION_TABLES, workload->facts.name, workload->facts.summary);
    table_contender_headings(table);
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    g_autoptr(GString) caption = g_string_new(workload->facts.summary);
    g_string_append(caption, caption->len == 0                     ? ""
                             : g_str_has_suffix(caption->str, ".") ? " "
                                                                   : ". ");
    g_string_append(caption, "95% intervals are in brackets.");
    const char *reason = NULL;
    for (unsigned index = 0; index < workload->metrics->len; index++) {
        const struct row *row = typical_row(view, workload, workload->metrics->pdata[index]);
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

    g_autoptr(GPtrArray) ranked = g_ptr_array_copy(workload->contenders, NULL, NULL);
    g_ptr_array_sort_with_data(ranked, compare_by_time, &(struct ranking){view, workload});
    for (unsigned index = 0; index < ranked->len; index++) {
        table_contender(table, view, ranked->pdata[index]);
        for (unsigned metric = 0; metric < metrics->len; metric++)
            table_metric(table, view, workload, ranked->pdata[index], metrics->pdata[metric]);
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
    table_contender_headings(table);
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_autoptr(GPtrArray) contenders = g_ptr_array_new();
    FOR_EACH (struct view_workload, workload, view->workloads) {
        if (!*workload->machine || name_without_machine(workload) != name)
            continue;
        g_ptr_array_add(columns, workload);
        table_heading(table, format_text("%s: time vs %s", workload->machine, workload->baseline),
                      true);
        for (unsigned each = 0; each < workload->contenders->len; each++)
            add_once(contenders, workload->contenders->pdata[each]);
    }
    g_ptr_array_sort_with_data(contenders, compare_by_time,
                               &(struct ranking){view, columns->pdata[0]});
    for (unsigned index = 0; index < contenders->len; index++) {
        table_contender(table, view, contenders->pdata[index]);
        FOR_EACH (const struct view_workload, workload, columns)
            table_metric(table, view, workload, contenders->pdata[index], workload->ratio);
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
    for (unsigned index = 0; index < merged->len; index++)
        add_machine_table(report, merged->pdata[index]);
}
