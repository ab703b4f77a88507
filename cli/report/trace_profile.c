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

/* The sites that see one number of pairs, which is its index. */
struct degree {
    double sites, lookups;
};

static GArray *count_degrees(const struct profile_part *part)
{
    GArray *degrees = g_array_new(FALSE, TRUE, sizeof(struct degree));
    for (uint32_t index = 0; index < part->sites->len; index++) {
        const struct profile_entry *site = profile_entry_at(part->sites, index);
        g_array_set_size(degrees, MAX(degrees->len, site->keys + 1));
        g_array_index(degrees, struct degree, site->keys).sites++;
        g_array_index(degrees, struct degree, site->keys).lookups += (double)site->events;
    }
    return degrees;
}

static void add_row(GString *sheet, enum profile_sort sort, const double numbers[3])
{
    sheet_add_text(sheet, sorts[sort].name);
    for (size_t column = 0; column < 3; column++)
        sheet_add_number(sheet, numbers[column]);
    sheet_end_row(sheet);
}

static void add_sites(GString *sheet, const struct trace *trace, const struct profile_part *part,
                      enum profile_sort sort)
{
    for (uint32_t index = 0; index < part->sites->len; index++) {
        const struct profile_entry *site = profile_entry_at(part->sites, index);
        g_auto(GStrv) source = sources_split(trace->site_names[site->site]);
        sheet_add_text(sheet, sorts[sort].name);
        for (size_t column = 0; column < SOURCE_PARTS; column++)
            sheet_add_text(sheet, source[column]);
        sheet_add_number(sheet, site->keys);
        sheet_add_number(sheet, (double)site->events);
        sheet_add_text(sheet, trace->class_names[trace_class_of(site->side)]);
        sheet_add_text(sheet, trace_is_meta(site->side) ? "class" : "instance");
        sheet_add_text(sheet, trace->selector_names[site->selector]);
        sheet_end_row(sheet);
    }
}

/* `points` has (x, y) pairs for each sort, and none for a sort that the trace lacks. */
static void plot(struct figure *figure, GArray *const points[PROFILE_SORTS], struct axis x,
                 struct axis y, bool joined)
{
    g_autoptr(GArray) no_marks = marks_new();
    for (enum profile_sort sort = 0; sort < PROFILE_SORTS; sort++) {
        if (points[sort]->len)
            figure_key(figure, sorts[sort].point, sorts[sort].colour, sorts[sort].plural);
        for (guint index = 0; index < points[sort]->len; index++)
            axis_include(index % 2 ? &y : &x, g_array_index(points[sort], double, index));
    }
    if (!x.has_values)
        return;
    chart_frame(figure, no_marks, 300, 30);
    axis_draw(&x, figure, 'x', NULL);
    axis_draw(&y, figure, 'y', NULL);
    for (enum profile_sort sort = 0; sort < PROFILE_SORTS; sort++)
        if (points[sort]->len)
            figure_layer(figure, (const void *)points[sort]->data, points[sort]->len / 2, 2,
                         "with %s pt %d ps %s*mark lc rgb '%s'", joined ? "linespoints" : "points",
                         sorts[sort].point, joined ? "0.3" : "0.7", sorts[sort].colour);
}

enum chart { SITES_CHART, LOOKUPS_CHART, WINDOWS_CHART, CHARTS };

static void save_plots(const struct trace *trace, GArray *points[CHARTS][PROFILE_SORTS],
                       const char *folder)
{
    static const char degree_title[] = "(class, selector) pairs that the site sees";
    static const struct {
        const char *name, *title, *x, *y;
    } charts[CHARTS] = {
        {"polymorphism-sites", "Sites by degree of polymorphism", degree_title, "sites"},
        {"polymorphism-lookups", "Lookups by their site's degree of polymorphism", degree_title,
         "lookups"},
        {"working-set", "Working set over time", "millions of events so far",
         "pairs in a window of 10,000 events"},
    };
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func(figure_free);
    for (enum chart chart = 0; chart < CHARTS; chart++) {
        struct figure *figure = figure_add(figures, charts[chart].name, "", charts[chart].title);
        const bool in_time = chart == WINDOWS_CHART;
        figure->subtitle = trace->origin;
        plot(figure, points[chart], (struct axis){.title = charts[chart].x, .is_linear = in_time},
             (struct axis){.title = charts[chart].y, .is_linear = in_time}, in_time);
        for (enum figure_format format = FIGURE_SVG; figure->height && format <= FIGURE_PNG;
             format++) {
            GError *error = NULL;
            g_autoptr(GBytes) image = figure_write(figure, format, folder, "", &error);
            if (!image)
                fail(STATUS_BAD_INPUT, "cannot draw %s: %s", figure->name, error->message);
        }
    }
}

void trace_profile_write(const struct trace *trace, const struct trace_profile *profile,
                         const char *folder)
{
    g_autoptr(GString) sites =
        g_string_new("kind,site,function,file,line,pairs,lookups,class,side,selector\n");
    g_autoptr(GString) polymorphism = g_string_new("kind,pairs,sites,lookups\n");
    g_autoptr(GString) working_set = g_string_new("kind,first_event,pairs,sites\n");
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    GArray *points[CHARTS][PROFILE_SORTS];
    for (enum profile_sort sort = 0; sort < PROFILE_SORTS; sort++) {
        const struct profile_part *part = &profile->parts[sort];
        for (enum chart chart = 0; chart < CHARTS; chart++)
            g_ptr_array_add(arrays,
                            points[chart][sort] = g_array_new(FALSE, FALSE, sizeof(double)));
        add_sites(sites, trace, part, sort);
        g_autoptr(GArray) degrees = count_degrees(part);
        for (guint pairs = 0; pairs < degrees->len; pairs++) {
            const struct degree degree = g_array_index(degrees, struct degree, pairs);
            if (degree.sites == 0)
                continue;
            add_row(polymorphism, sort, (double[]){pairs, degree.sites, degree.lookups});
            g_array_append_vals(points[SITES_CHART][sort], (double[]){pairs, degree.sites}, 2);
            g_array_append_vals(points[LOOKUPS_CHART][sort], (double[]){pairs, degree.lookups}, 2);
        }
        for (guint index = 0; part->lookups && index < part->windows->len; index++) {
            const struct profile_window window =
                g_array_index(part->windows, struct profile_window, index);
            const double first = (double)index * PROFILE_WINDOW;
            add_row(working_set, sort, (double[]){first, window.pairs, window.sites});
            g_array_append_vals(points[WINDOWS_CHART][sort], (double[]){first / 1e6, window.pairs},
                                2);
        }
    }
    ledger_write(folder, "sites.csv", sites->str, -1);
    ledger_write(folder, "polymorphism.csv", polymorphism->str, -1);
    ledger_write(folder, "working-set.csv", working_set->str, -1);
    save_plots(trace, points, folder);
}
