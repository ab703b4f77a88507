/* Assembles a report and writes its files. */
#include "cli/report/report.h"

#include "cli/base/command.h"
#include "cli/base/ledger.h"
#include "cli/model/folder.h"
#include "cli/report/content.h"
#include "cli/report/counters.h"

struct report *report_new(const struct view *view)
{
    const struct report report = {view,
                                  g_array_new(false, false, sizeof(struct advice)),
                                  g_ptr_array_new(),
                                  g_ptr_array_new(),
                                  g_ptr_array_new(),
                                  g_ptr_array_new()};
    return g_memdup2(&report, sizeof report);
}

void report_say(struct report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(report->sentences, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static bool write_figures(const struct report *report, const char *folder,
                          enum figure_format format, GError **error)
{
    FOR_EACH (struct figure, figure, report->figures)
        if (!figure_write(figure, format, folder, "plots/", error))
            return false;
    return true;
}

static void write_tables(const struct report *report, const char *folder)
{
    g_autoptr(GString) markdown = g_string_new(NULL);
    g_autoptr(GString) latex = g_string_new("% Needs \\usepackage{booktabs,adjustbox}.\n\n");
    FOR_EACH (const struct table, table, report->tables) {
        table_write_markdown(table, markdown);
        table_write_latex(table, latex);
    }
    ledger_write(folder, "tables/tables.md", markdown->str, -1);
    ledger_write(folder, "tables/tables.tex", latex->str, -1);
}

static bool write_only(const struct report *report, struct report_options options,
                       const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (struct figure, figure, report->figures) {
        if (g_str_equal(figure->name, options.only))
            return figure_write(figure, FIGURE_SVG, folder, "plots/", error) &&
                   (options.is_brief ||
                    (figure_write(figure, FIGURE_PNG, folder, "plots/", error) &&
                     figure_write(figure, FIGURE_PDF, folder, "plots/", error)));
        add_once(names, figure->name);
    }
    fail_unknown("plot", options.only, as_words(names));
}

bool report_write(const char *folder, struct report_options options, GError **error)
{
    struct view *view = view_new(results_read(folder));
    struct report *report = report_new(view);
    /* With a selection there is no page, whose findings would speak of what was left out. */
    const bool has_page = !options.out;
    if (has_page) {
        add_explanation(report, SIZE_MAX);
        if (!report->tables->len)
            add_advice(report);
        add_findings(report);
        add_worth(report);
        add_cautions(report);
    } else {
        view_select(view, options.subjects, options.labels);
        figure_set_form(options.form);
        folder = options.out;
    }
    add_workload_plots(report);
    add_counters(report);
    add_sweep_plots(report);
    add_curve_plots(report);
    if (has_page || options.only)
        add_prediction(report);
    if (options.only)
        return write_only(report, options, folder, error);
    add_tables(report);

    /* The page and the tables are worth having even if gnuplot fails. */
    const bool is_drawn = write_figures(report, folder, FIGURE_SVG, error);
    if (has_page) {
        add_setting(report);
        g_autoptr(GString) page = page_html(report);
        ledger_write(folder, "report.html", page->str, -1);
    }
    if (options.is_brief)
        return is_drawn;
    write_tables(report, folder);
    return is_drawn && write_figures(report, folder, FIGURE_PNG, error) &&
           write_figures(report, folder, FIGURE_PDF, error);
}
