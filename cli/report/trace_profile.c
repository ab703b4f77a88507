/* The files of `sendlab stat --out`. */
#include "cli/report/trace_profile.h"

#include "cli/base/command.h"
#include "cli/base/ledger.h"
#include "cli/base/sheet.h"
#include "cli/report/chart.h"
#include "recording/import/sources.h"

static const struct {
    const char *name, *plural, *colour;
    int point;
} sorts[PROFILE_SORTS] = {{"send", "sends", "#0072b2", 7}, {"query", "queries", "#d55e00", 5}};

/* A row of polymorphism.csv or working-set.csv. A chart has its first number along the axis. */
struct sheet_row {
    double x, y[2];
};

/* For each number of pairs that some site sees: those sites, and their lookups. */
static GArray *degree_rows(const struct profile_part *part)
{
    GArray *rows = g_array_new(FALSE, TRUE, sizeof(struct sheet_row));
    FOR_EACH_ELEMENT (const struct profile_entry, site, part->sites) {
        g_array_set_size(rows, MAX(rows->len, site->keys + 1));
        struct sheet_row *row = &g_array_index(rows, struct sheet_row, site->keys);
        *row = (struct sheet_row){site->keys, {row->y[0] + 1, row->y[1] + (double)site->events}};
    }
    for (guint index = rows->len; index-- > 0;)
        if (g_array_index(rows, struct sheet_row, index).y[0] == 0)
            g_array_remove_index(rows, index);
    return rows;
}

static GArray *window_rows(const struct profile_part *part)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(struct sheet_row));
    FOR_EACH_ELEMENT (const struct profile_window, window, part->windows) {
        const struct sheet_row row = {(double)rows->len * PROFILE_WINDOW,
                                      {window->pairs, window->sites}};
        if (part->lookups)
            g_array_append_val(rows, row);
    }
    return rows;
}

static void add_rows(GString *sheet, enum profile_sort sort, const GArray *rows)
{
    FOR_EACH_ELEMENT (const struct sheet_row, row, rows)
        sheet_add_row(sheet, WORDS(sorts[sort].name), NUMBERS(row->x, row->y[0], row->y[1]), NULL);
}

static void add_sites(GString *sheet, const struct trace *trace, const struct profile_part *part,
                      enum profile_sort sort)
{
    FOR_EACH_ELEMENT (const struct profile_entry, site, part->sites) {
        g_auto(GStrv) source = sources_split(trace->site_names[site->site]);
        sheet_add_row(sheet,
                      WORDS(sorts[sort].name, source[SOURCE_PLACE], source[SOURCE_FUNCTION],
                            source[SOURCE_FILE], source[SOURCE_LINE]),
                      NUMBERS(site->keys, (double)site->events),
                      WORDS(trace->class_names[trace_class_of(site->side)],
                            trace_is_meta(site->side) ? "class" : "instance",
                            trace->selector_names[site->selector]));
    }
}

#define DEGREE_TITLE "(class, selector) pairs that the site sees"

static const struct profile_chart {
    const char *name, *title, *x, *y;
    GArray *(*rows_of)(const struct profile_part *part);
    unsigned column; /* Of `y`. */
} charts[] = {
    {"polymorphism-sites", "Sites by degree of polymorphism", DEGREE_TITLE, "sites", degree_rows,
     0},
    {"polymorphism-lookups", "Lookups by their site's degree of polymorphism", DEGREE_TITLE,
     "lookups", degree_rows, 1},
    {"working-set", "Working set over time", "millions of events so far",
     "pairs in a window of 10,000 events", window_rows, 0},
};

static void plot(const struct profile_chart *chart, const struct trace *trace,
                 const struct trace_profile *profile, const char *folder)
{
    const bool in_time = chart->rows_of == window_rows;
    const double unit = in_time ? 1e6 : 1;
    struct axis x = {.title = chart->x, .is_linear = in_time},
                y = {.title = chart->y, .is_linear = in_time};
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    struct figure *figure = figure_add(figures, chart->name, "", chart->title);
    figure->subtitle = trace->origin;
    for (enum profile_sort sort = 0; sort < PROFILE_SORTS; sort++) {
        g_autoptr(GArray) rows = chart->rows_of(&profile->parts[sort]);
        if (!rows->len)
            continue;
        FOR_EACH_ELEMENT (const struct sheet_row, row, rows) {
            axis_include(&x, row->x / unit);
            axis_include(&y, row->y[chart->column]);
        }
        figure_key(figure, sorts[sort].point, sorts[sort].colour, sorts[sort].plural);
        figure_layer(figure, (const void *)rows->data, rows->len, 3,
                     "using ($1/%.1f):%u with %s pt %d lc rgb '%s'", unit, chart->column + 2,
                     in_time ? "linespoints ps 0.3*mark" : "points ps 0.7*mark", sorts[sort].point,
                     sorts[sort].colour);
    }
    if (!x.has_values)
        return;
    g_autoptr(GArray) no_marks = marks_new();
    chart_frame(figure, no_marks, 300, 0, 30);
    axis_draw(&x, figure, 'x', NULL);
    axis_draw(&y, figure, 'y', NULL);
    GError *error = NULL;
    if (!figure_write(figure, FIGURE_SVG, folder, "", &error) ||
        !figure_write(figure, FIGURE_PNG, folder, "", &error))
        fail("cannot draw %s: %s", figure->name, error->message);
}

void trace_profile_write(const struct trace *trace, const struct trace_profile *profile,
                         const char *folder)
{
    g_autoptr(GString) sites =
        g_string_new("kind,site,function,file,line,pairs,lookups,class,side,selector\n");
    g_autoptr(GString) polymorphism = g_string_new("kind,pairs,sites,lookups\n");
    g_autoptr(GString) working_set = g_string_new("kind,first_event,pairs,sites\n");
    for (enum profile_sort sort = 0; sort < PROFILE_SORTS; sort++) {
        const struct profile_part *part = &profile->parts[sort];
        g_autoptr(GArray) degrees = degree_rows(part), windows = window_rows(part);
        add_sites(sites, trace, part, sort);
        add_rows(polymorphism, sort, degrees);
        add_rows(working_set, sort, windows);
    }
    ledger_write(folder, "sites.csv", sites->str, -1);
    ledger_write(folder, "polymorphism.csv", polymorphism->str, -1);
    ledger_write(folder, "working-set.csv", working_set->str, -1);
    for (size_t index = 0; index < G_N_ELEMENTS(charts); index++)
        plot(&charts[index], trace, profile, folder);
}
