/* How well replay predicts whole programs, as a plot and a table. */
#include "cli/report/content.h"

#include <string.h>

static struct table *new_table(struct report *report, const struct group *group)
{
    struct table *table = table_add(
        report->tables, SECTION_PREDICTION, format_text("%s: predicted and measured", group->title),
        "CPU time relative to the program's reference. The error is the prediction over the "
        "measurement, less one.");
    table_headings(table, "llllrrr", "Program", SUBJECT_HEADINGS, "Predicted", "Measured", "Error");
    return table;
}

static void add_group(struct report *report, const struct group *group)
{
    const struct view *view = report->view;
    g_autoptr(GArray) marks = marks_new();
    struct table *table = NULL;
    FOR_EACH (const struct view_workload, workload, group->members) {
        const char *program = workload->facts.name;
        if (g_str_has_prefix(program, SHIPPED_PROGRAM))
            program += strlen(SHIPPED_PROGRAM);
        FOR_EACH (const struct subject, subject, workload->subjects) {
            struct mark mark = mark_of(
                workload, subject, workload->ratio,
                view_estimate(workload, subject, metric_predicted(workload->baseline)).value);
            if (!isfinite(mark.x) || workload->group != group)
                continue;
            mark.detail = g_intern_string(program);
            mark.aside = format_text("predicted %s×", format_number(mark.x));
            g_array_append_val(marks, mark);

            table = table ? table : new_table(report, group);
            table_text(table, program);
            table_subject(table, view, subject);
            table_metric(table, workload, subject, metric_predicted(workload->baseline));
            table_metric(table, workload, subject, workload->ratio);
            const double error = 100 * (mark.x / mark.y.value - 1);
            table_cell(
                table,
                (struct table_cell){.text = mark.absent ? "–" : format_text("%+.1f%%", error),
                                    .is_number = true,
                                    .number = error},
                mark.absent);
        }
    }
    if (!table)
        return;
    const struct view_workload *first = group->members->pdata[0];
    struct figure *figure = figure_add(
        report->figures, format_text("prediction%s%s", *first->machine ? "-" : "", first->machine),
        SECTION_PREDICTION, "Whole programs: measured and predicted CPU time");
    figure->subtitle =
        format_text("Lower is faster; bars are 95%% intervals. %s", setting_summary(first));
    figure->caption = "A program to the right of its diamond is slower than its replay predicts.";
    figure_key(figure, path_point(LOOKUP_PATH), "#444444", "measured");
    figure_key(figure, COMPANION_POINT, "#000000", "predicted by replaying its trace");
    chart_ranked(figure, marks,
                 (struct axis){.title = format_text("CPU time relative to %s", first->baseline)});
}

void add_prediction(struct report *report)
{
    FOR_EACH (const struct group, group, report->view->groups)
        add_group(report, group);
}
