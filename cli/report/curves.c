/* Curves: time and memory along a family of workloads, and misses and time along a parameter of a
 * sweep. */
#include "cli/report/content.h"

/* With more lines than this, each path gets a plot of its own. */
enum { MOST_LINES = 10 };

/* Whether a back end takes the same memory on each of its paths, all along the curve. */
static bool has_one_size(const struct group *group, const struct subject *subject)
{
    FOR_EACH (const struct view_workload, workload, group->members) {
        const double bytes = view_estimate(workload, subject, workload->memory).value;
        FOR_EACH (const struct subject, other, workload->subjects)
            if (other->id.backend == subject->id.backend &&
                islessgreater(view_estimate(workload, other, workload->memory).value, bytes))
                return false;
    }
    return true;
}

/* `path` is NULL for all of them. The floor and the peers are drawn with each. */
static void plot_family(struct report *report, const struct group *group,
                        const struct metric *metric, const struct path *path)
{
    const bool is_memory = metric != TIME_METRIC;
    g_autoptr(GArray) marks = marks_new();
    bool has_value = false;
    FOR_EACH (const struct view_workload, workload, group->members) {
        g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
        FOR_EACH (const struct subject, subject, workload->subjects) {
            const bool is_elsewhere = path && subject->id.path != path && !is_peer(subject);
            if (is_floor(subject) ? is_memory : is_elsewhere)
                continue;
            struct mark mark = mark_of(workload, subject, metric, workload->facts.value);
            if (!is_memory || !has_one_size(group, subject))
                mark.label = subject_name(subject);
            else
                mark.style = style_for_memory(mark.style);
            has_value |= !mark.absent;
            if (isfinite(mark.x) && g_hash_table_add(drawn, (void *)mark.label))
                g_array_append_val(marks, mark);
        }
    }
    if (!has_value)
        return;
    const struct view_workload *first = group->members->pdata[0];
    const char *quantity = is_memory ? "memory" : "time";
    struct figure *figure = figure_add(
        report->figures,
        format_text("curve-%s-%s%s%s", group->title, quantity, path ? "-" : "",
                    path ? path->name : ""),
        SECTION_CURVES,
        format_text("%s: %s against %s%s%s", group->title, quantity, first->facts.parameter,
                    path ? ", on the path " : "", path ? path->name : ""));
    figure->subtitle =
        format_text("%s %s", is_memory ? "Lower is smaller." : "Bars are 95% intervals.",
                    setting_summary(first));
    figure->caption = first->facts.summary;
    chart_curves(figure, marks, (struct axis){.title = first->facts.parameter},
                 (struct axis){.title = is_memory ? view_memory_title(first) : "ns per send",
                               .is_bytes = is_memory});
}

/* The pressure's own time is in every subject's, and would hide what dispatch costs. */
static void plot_pressure(struct report *report, const struct group *group)
{
    const struct view_workload *first = group->members->pdata[0];
    const struct subject_id floor = {FLOOR, DIRECT_PATH};
    g_autoptr(GArray) marks = marks_new();
    FOR_EACH (const struct view_workload, workload, group->members) {
        const double time =
            results_estimate(workload->results, workload->facts.name, floor, TIME_METRIC).value;
        FOR_EACH (const struct subject, subject, workload->subjects) {
            struct mark mark = mark_of(workload, subject, workload->ratio, workload->facts.value);
            mark.label = subject_name(subject);
            mark.y = (struct estimate){time * (mark.y.value - 1), time * (mark.y.low - 1),
                                       time * (mark.y.high - 1)};
            if (!is_floor(subject) && !subject->id.path->is_static)
                g_array_append_val(marks, mark);
        }
    }
    struct figure *figure =
        figure_add(report->figures, format_text("curve-%s-cost", group->title), SECTION_CURVES,
                   format_text("%s: what dispatch costs", group->title));
    figure->subtitle =
        format_text("Lower is faster; bars are 95%% intervals. %s", setting_summary(first));
    figure->caption = "Where two lines cross, the ranking changes.";
    chart_curves(figure, marks, (struct axis){.title = first->facts.parameter},
                 (struct axis){.title = "ns a send, beyond the floor's", .is_linear = true});
}

void add_curve_plots(struct report *report)
{
    FOR_EACH (const struct group, group, report->view->groups) {
        const struct view_workload *first = group->members->pdata[0];
        if (group->members->len < 2 || !isfinite(first->facts.value))
            continue;
        if (g_str_equal(first->facts.kind, PRESSURE_KIND)) {
            plot_pressure(report, group);
            continue;
        }
        g_autoptr(GPtrArray) paths = g_ptr_array_new();
        FOR_EACH (const struct subject, subject, first->subjects)
            if (!is_floor(subject) && !is_peer(subject))
                add_once(paths, first->subjects->len > MOST_LINES ? subject->id.path : NULL);
        if (paths->len <= 1)
            plot_family(report, group, TIME_METRIC, NULL);
        else
            FOR_EACH (const struct path, path, paths)
                plot_family(report, group, TIME_METRIC, path);
        plot_family(report, group, first->memory, NULL);
    }
}

static const char MISSES_TITLE[] = "misses per million sends";

static struct mark per_million(struct mark mark)
{
    mark.y = (struct estimate){1e6 * mark.y.value, 1e6 * mark.y.low, 1e6 * mark.y.high};
    return mark;
}

/* NaN unless the parameter's value is a number. */
static double parameter_value(const struct subject *subject, const char *parameter)
{
    const char *text = json_string_value(json_object_get(subject->backend->parameters, parameter));
    char *end = NULL;
    const double value = text ? g_ascii_strtod(text, &end) : NAN;
    return text && *text && !*end ? value : NAN;
}

/* What sets a line apart: everything about a point but the parameter along the axis. */
static const char *line_name(const struct subject *subject, const char *parameter)
{
    return subject->label ? subject->label
                          : format_text("%s, %s (%s)", short_name(subject, parameter),
                                        subject->id.path->name, subject->probe);
}

/* What was measured beside the sweep is a level line from one end of it to the other. */
static void add_levels(GArray *marks, const struct view_workload *workload,
                       const struct metric *metric)
{
    double least = INFINITY, greatest = -INFINITY;
    FOR_EACH_ELEMENT (const struct mark, mark, marks) {
        least = fmin(least, mark->x);
        greatest = fmax(greatest, mark->x);
    }
    FOR_EACH (const struct subject, subject, workload->subjects) {
        struct mark mark = mark_of(workload, subject, metric, least);
        if (subject->backend->parameters || is_floor(subject) || mark.absent)
            continue;
        mark.label = subject_name(subject);
        mark = metric == workload->ratio ? mark : per_million(mark);
        g_array_append_val(marks, mark);
        mark.x = greatest;
        g_array_append_val(marks, mark);
    }
}

static void plot_sweep(struct report *report, const struct view_workload *workload,
                       const char *parameter, const struct metric *metric)
{
    g_autoptr(GArray) marks = marks_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    const bool is_timed = metric == workload->ratio;
    bool has_value = false;
    FOR_EACH (const struct subject, subject, workload->subjects) {
        struct mark mark = mark_of(workload, subject, metric, parameter_value(subject, parameter));
        if (!isfinite(mark.x))
            continue;
        mark.label = line_name(subject, parameter);
        mark = is_timed ? mark : per_million(mark);
        unsigned line = lines->len;
        g_ptr_array_find(lines, mark.label, &line);
        add_once(lines, mark.label);
        mark.style = style_in_series(mark.style, line);
        has_value |= !mark.absent;
        g_array_append_val(marks, mark);
    }
    if (!has_value || marks->len == lines->len)
        return;
    add_levels(marks, workload, metric);
    const char *name = workload->facts.name;
    struct figure *figure = figure_add(
        report->figures, format_text("%s-%s-%s", is_timed ? "sweep" : "misses", parameter, name),
        SECTION_SWEEP,
        format_text("%s: %s against %s", workload_title(workload), is_timed ? "time" : "miss ratio",
                    parameter));
    figure->naming = short_name_key(workload, parameter);
    figure->subtitle = is_timed
                           ? format_text("Bars are 95%% intervals. %s", setting_summary(workload))
                           : "Whole workload, from a cold start. Bars span placements of the keys.";
    chart_curves(figure, marks, (struct axis){.title = parameter},
                 (struct axis){.title = is_timed ? FLOOR_RATIO_TITLE : MISSES_TITLE});
}

/* The classic miss-ratio curve, which needs no numeric parameter. */
static void plot_misses_against_memory(struct report *report, const struct view_workload *workload)
{
    g_autoptr(GArray) marks = marks_new();
    guint points = 0;
    FOR_EACH (const struct subject, subject, workload->subjects) {
        const struct mark mark =
            per_million(mark_of(workload, subject, metric_named("miss_ratio"),
                                view_estimate(workload, subject, BYTES_METRIC).value));
        if (mark.absent || !isfinite(mark.x))
            continue;
        g_array_append_val(marks, mark);
        points += subject->backend->parameters != NULL;
    }
    if (points < 2)
        return;
    const char *name = workload->facts.name;
    struct figure *figure =
        figure_add(report->figures, format_text("misses-%s", name), SECTION_SWEEP,
                   format_text("%s: miss ratio against memory", name));
    figure->naming = short_name_key(workload, NULL);
    figure->subtitle = "Lower left is better. Bars span placements of the keys.";
    chart_scatter(figure, marks, (struct axis){.title = DISPATCH_DATA_TITLE, .is_bytes = true},
                  (struct axis){.title = MISSES_TITLE});
}

void add_sweep_plots(struct report *report)
{
    FOR_EACH (const struct view_workload, workload, report->view->workloads) {
        g_autoptr(GPtrArray) parameters = g_ptr_array_new();
        FOR_EACH (const struct subject, subject, workload->subjects)
            FOR_EACH_KEY (key, subject->backend->parameters)
                add_once(parameters, g_intern_string(key));
        FOR_EACH (const char, parameter, parameters) {
            plot_sweep(report, workload, parameter, metric_named("miss_ratio"));
            plot_sweep(report, workload, parameter, workload->ratio);
        }
        plot_misses_against_memory(report, workload);
    }
}
