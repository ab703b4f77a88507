/* Assembles a report and writes its files. */
#include "cli/report/report.h"

#include "cli/base/ledger.h"
#include "cli/model/folder.h"
#include "cli/report/content.h"

#include <stdio.h>

static bool write_figures(struct report *report, const char *folder, enum figure_format format,
                          GError **error)
{
    FOR_EACH (const struct figure, figure, report->figures) {
        g_autoptr(GBytes) image = figure_write(figure, format, folder, "plots/", error);
        if (!image)
            return false;
        if (format == FIGURE_SVG)
            g_ptr_array_add(report->images, g_bytes_ref(image));
        if (format == FIGURE_PDF)
            figure_write_sources(figure, folder, "plots/");
    }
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

/* With a selection there is no page, whose findings would speak of what was left out. */
static bool write_view(const struct view *view, const char *folder, enum report_extent extent,
                       GError **error)
{
    g_autoptr(GPtrArray) sentences = g_ptr_array_new();
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(table_free);
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func(figure_free);
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    struct report report = {view, sentences, tables, figures, images};
    const bool has_page = extent != REPORT_FOR_PAPER;
    if (has_page) {
        add_explanation(view->results, sentences, tables, figures);
        add_findings(&report);
        add_worth(view, sentences);
        add_cautions(tables, view->results);
    }
    add_workload_plots(&report);
    add_sweep_plots(&report);
    add_curve_plots(&report);
    if (has_page)
        add_prediction(&report);
    add_tables(&report);
    if (has_page)
        add_setting(&report);

    /* The page and the tables are worth having even if gnuplot fails. */
    bool is_drawn = write_figures(&report, folder, FIGURE_SVG, error);
    if (has_page) {
        g_autoptr(GString) page = page_html(&report);
        ledger_write(folder, "report.html", page->str, -1);
    }
    if (extent != REPORT_BRIEF) {
        write_tables(&report, folder);
        is_drawn = is_drawn && write_figures(&report, folder, FIGURE_PNG, error) &&
                   write_figures(&report, folder, FIGURE_PDF, error);
    }
    return is_drawn;
}

bool report_write(const char *folder, enum report_extent extent, GError **error)
{
    return write_view(view_new(results_read(folder)), folder, extent, error);
}

bool report_write_for_paper(const char *folder, const struct selection_for_paper *selection,
                            const char *out, GError **error)
{
    struct view *view = view_new(results_read(folder));
    view_select(view, selection->subjects, selection->labels);
    figure_set_form(selection->form);
    return write_view(view, out, REPORT_FOR_PAPER, error);
}
