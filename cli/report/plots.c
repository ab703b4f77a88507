/* The plots of single workloads: time with intervals, and time against memory. */
#include "cli/report/content.h"

const char *short_name(const struct subject *subject, const char *omitted)
{
    json_t *values = subject->backend->parameters;
    g_autoptr(GString) name = g_string_new(values ? base_name(subject) : subject->id.backend);
    FOR_EACH_KEY (key, values)
        if (g_strcmp0(key, omitted) != 0)
            g_string_append_printf(name, " %s", json_text(values, key));
    return g_intern_string(name->str);
}

const char *short_name_key(const struct view_workload *workload, const char *omitted)
{
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    g_autoptr(GString) key = g_string_new(NULL);
    FOR_EACH (const struct subject, subject, workload->subjects) {
        json_t *values = subject->backend->parameters;
        if (json_object_size(values) <= (omitted != NULL) ||
            g_ptr_array_find(bases, base_name(subject), NULL))
            continue;
        g_ptr_array_add(bases, (void *)base_name(subject));
        g_string_append_printf(key, "%s %s", key->len ? ";" : "Labels read:", base_name(subject));
        FOR_EACH_KEY (name, values)
            if (g_strcmp0(name, omitted) != 0)
                g_string_append_printf(key, " %s", name);
    }
    return g_intern_string(key->str);
}

struct mark mark_of(const struct view_workload *workload, const struct subject *subject,
                    const struct metric *metric, double x)
{
    return (struct mark){
        .label = subject->label ? subject->label : short_name(subject, NULL),
        .is_landmark = is_peer(subject),
        .detail = subject->label    ? ""
                  : *subject->probe ? format_text("%s, %s", subject->id.path->name, subject->probe)
                                    : subject->id.path->name,
        .aside = "",
        .absent = view_absence(workload, subject, metric),
        .style = style_of(workload->results, subject->id),
        .x = x,
        .y = view_estimate(workload, subject, metric),
    };
}

const char *subject_name(const struct subject *subject)
{
    if (subject->label)
        return subject->label;
    if (!*subject->probe)
        return format_text("%s %s", subject->id.backend, subject->id.path->name);
    return format_text("%s %s (%s)", subject->id.backend, subject->id.path->name, subject->probe);
}

static struct axis ratio_axis(const struct view_workload *workload)
{
    return (struct axis){.title = workload->is_program
                                      ? format_text("CPU time relative to %s", workload->baseline)
                                      : FLOOR_RATIO_TITLE};
}

const char *workload_title(const struct view_workload *workload)
{
    if (workload->parts->pdata[0] == workload || !suite_of(workload->facts))
        return workload->facts.name;
    return format_text("Mean of %u %s%s%s", workload->parts->len, suite_of(workload->facts)->title,
                       *workload->machine ? " on " : "", workload->machine);
}

static void plot_time(struct report *report, const struct view_workload *workload)
{
    if (!workload->subjects->len)
        return;
    if (!g_ptr_array_find(workload->metrics, workload->ratio, NULL) &&
        !g_ptr_array_find(workload->metrics, workload->time, NULL))
        return;
    g_autoptr(GArray) marks = marks_new();
    FOR_EACH (const struct subject, subject, workload->subjects) {
        struct mark mark = mark_of(workload, subject, workload->ratio, NAN);
        const struct row *time = view_row(workload, subject, workload->time);
        if (time && isfinite(time->figure.value))
            mark.aside = format_text("%s %s", format_number(time->figure.value),
                                     workload->is_program ? "ms" : "ns");
        g_array_append_val(marks, mark);
    }
    const char *name = workload->facts.name;
    struct figure *figure =
        figure_add(report->figures, format_text("time-%s", name), SECTION_TIME,
                   format_text("%s: %s", workload_title(workload),
                               workload->is_program ? "CPU time" : "time per send"));
    figure->subtitle =
        format_text("Lower is faster; bars are 95%% intervals. %s", setting_summary(workload));
    figure->naming = short_name_key(workload, NULL);
    figure->caption = workload->facts.summary;
    struct axis axis = ratio_axis(workload);
    axis.has_many_baselines = view_common_measure(workload, workload->subjects) == workload->time;
    if (axis.has_many_baselines)
        axis.title = workload->is_program ? format_text("%s on the same path", axis.title)
                                          : "time relative to the floor of the same linkage";
    chart_ranked(figure, marks, axis);
}

/* Names each path's symbol. */
static void add_path_key(struct figure *figure, const struct view_workload *workload)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    FOR_EACH (const struct subject, subject, workload->subjects) {
        if (is_floor(subject) || g_ptr_array_find(paths, subject->id.path, NULL))
            continue;
        g_ptr_array_add(paths, (void *)subject->id.path);
        if (!subject->id.path->is_static)
            figure_key(figure, path_point(subject->id.path), "#444444", subject->id.path->name);
    }
}

/* "Assembly: hash (lookup, send), pic (inline). The rest are C." */
static const char *language_key(const struct view_workload *workload)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    const char *previous = NULL;
    FOR_EACH (const struct subject, subject, workload->subjects) {
        const char *name = base_name(subject);
        const char *pair = format_text("%s %s", name, subject->id.path->name);
        if (subject->id.path->is_static || !g_str_equal(subject->probe, "assembly") ||
            g_ptr_array_find(seen, pair, NULL))
            continue;
        g_ptr_array_add(seen, (void *)pair);
        g_string_append_printf(key, "%s%s",
                               !previous          ? "Assembly: "
                               : name == previous ? ", "
                                                  : "; ",
                               name == previous ? subject->id.path->name : pair);
        previous = name;
    }
    return previous ? format_text("%s. The rest of ours are C.", key->str)
                    : "Our probes here are C.";
}

static void plot_memory(struct report *report, const struct view_workload *workload)
{
    g_autoptr(GArray) marks = marks_new();
    bool has_value = false;
    FOR_EACH (const struct subject, subject, workload->subjects) {
        /* Linkage does not change memory, and has a floor of its own. */
        if (is_floor(subject) || subject->id.path->is_static)
            continue;
        struct mark mark = mark_of(workload, subject, workload->ratio,
                                   view_estimate(workload, subject, workload->memory).value);
        if (!mark.absent)
            mark.absent = view_absence(workload, subject, workload->memory);
        has_value |= !mark.absent;
        g_array_append_val(marks, mark);
    }
    if (!has_value)
        return;
    const char *name = workload->facts.name;
    struct figure *figure =
        figure_add(report->figures, format_text("memory-%s", name), SECTION_MEMORY,
                   format_text("%s: time against memory", workload_title(workload)));
    figure->subtitle =
        format_text("Lower left is better; bars are 95%% intervals. %s", setting_summary(workload));
    const char *naming = short_name_key(workload, NULL);
    figure->naming = format_text("%s%s%s", naming, *naming ? ". " : "", language_key(workload));
    figure->caption = "No point beats one on the Pareto front in both time and memory. A back end "
                      "is named once, beside its fastest path; dots join its others.";
    add_path_key(figure, workload);
    chart_scatter(figure, marks,
                  (struct axis){.title = view_memory_title(workload), .is_bytes = true},
                  ratio_axis(workload));
}

void add_workload_plots(struct report *report)
{
    FOR_EACH (const struct group, group, report->view->groups) {
        if (group->mean && group->members->len > 1) {
            plot_time(report, group->mean);
            plot_memory(report, group->mean);
        }
        FOR_EACH (const struct view_workload, workload, group->members) {
            if (workload->group != group)
                continue;
            plot_time(report, workload);
            /* The memory of a curve's points is itself a curve. */
            if (group->members->len == 1 || !isfinite(workload->facts.value))
                plot_memory(report, workload);
        }
    }
}
