/* `sendlab sweep`: measure a back end at each point of a grid over its parameters. */
#include "cli/build/choice.h"
#include "cli/build/points.h"
#include "cli/build/workspace.h"
#include "cli/commands/run_options.h"

#include <stdio.h>

enum { MOST_POINTS = 256 };

/* Each of the points with each value of one more axis, which is NAME or NAME=VALUE,VALUE. */
static GPtrArray *along_axis(const GPtrArray *points, const struct backend *base, const char *axis,
                             GPtrArray *varied)
{
    g_auto(GStrv) parts = g_strsplit(axis, "=", 2);
    if (!parts[0])
        fail_usage("--vary needs a parameter's name");
    const json_t *parameter = parameter_named(workspace_root(), base, parts[0]);
    const char *name = json_text(parameter, "name");
    if (g_ptr_array_find(varied, name, NULL))
        fail_usage("%s is varied twice; give its values together, between commas", name);
    add_once(varied, name);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    parse_list("--vary", parts[1] ? parts[1] : json_text(parameter, "choices"), values);
    if (points->len * values->len > MOST_POINTS)
        fail("the grid of %s has over %d points; vary fewer parameters, or give fewer values",
             base->name, MOST_POINTS);
    GPtrArray *grid = g_ptr_array_new();
    FOR_EACH (const struct backend, point, points)
        FOR_EACH (const char, value, values)
            add_once(grid, point_with(workspace_root(), point, name, value));
    return grid;
}

static void add_grid(GArray *choices, const struct choice *choice, const GPtrArray *axes)
{
    const struct backend *base = choice->backend;
    g_autoptr(GPtrArray) varied = g_ptr_array_new();
    g_autoptr(GPtrArray) points = g_ptr_array_new();
    add_once(points, base);
    FOR_EACH (const char, axis, axes) {
        g_autoptr(GPtrArray) fewer = points;
        points = along_axis(fewer, base, axis, varied);
    }
    FOR_EACH (const struct backend, point, points)
        choices_put(choices, (struct choice){point, choice->path, choice->is_named});
}

/* The grid over all of a back end's parameters has hundreds of points, so each is varied alone. */
static void add_lines(GArray *choices, const struct choice *choice)
{
    const struct backend *base = choice->backend;
    const json_t *parameters = parameters_of(workspace_root(), base);
    if (!json_array_size(parameters))
        fail("%s declares no SENDLAB_PARAMETER, so there is nothing to sweep", base->name);
    FOR_EACH_JSON (parameter, parameters) {
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        add_once(one, json_text(parameter, "name"));
        add_grid(choices, choice, one);
    }
}

/* Parameters show alike on every path, so one will do: `lookup`, unless there are cells at sites.
 */
static const struct path *usual_path(const GArray *bases)
{
    FOR_EACH_ELEMENT (const struct choice, base, bases)
        if (json_integer_value(
                json_object_get(description_of(workspace_root(), base->backend), "cell_bytes")))
            return INLINE_PATH;
    return LOOKUP_PATH;
}

static int sweep(void)
{
    g_autoptr(GPtrArray) varied = g_ptr_array_new(); /* NAME or NAME=VALUE,VALUE */
    g_autoptr(GPtrArray) beside = g_ptr_array_new_with_free_func(g_free);
    struct run_plan plan = plan_new();
    const struct flag *own =
        FLAGS({"vary=NAME[=V,W]", "an axis of the grid; repeat it for more", .texts = varied},
              {"beside=BACKENDS", "back ends or peers to measure as they are", .list = beside},
              backends_flag(&plan, NULL), workloads_flag(&plan, "traces"));
    for (char **operand = plan_read_options(&plan, own); *operand; operand++)
        parse_list("sweep", *operand, plan.backend_names);
    g_autoptr(GArray) bases = choices_of(plan.backend_names);
    if (!bases->len)
        fail_usage("name the back end to sweep");
    plan_begin(&plan);

    g_autoptr(GArray) choices = choices_of(beside);
    FOR_EACH_ELEMENT (const struct choice, base, bases) {
        const guint before = choices->len;
        if (varied->len)
            add_grid(choices, base, varied);
        else
            add_lines(choices, base);
        fprintf(stderr, "%s: %u points\n", base->backend->name, choices->len - before);
    }
    if (!plan.paths->len)
        add_once(plan.paths, usual_path(bases));
    plan_choose_subjects(&plan, choices);
    conclude_run(plan_measure(&plan), plan.destination);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "sweep", .summary = "Measure a back end over a grid of its parameters",
                .run = sweep, .operands = "BACKEND... --out DIR",
                .details =
                    "An axis takes the values given, or else those that the back end declares.\n"
                    "Without --vary, each parameter is varied alone.\n"
                    "" BACKENDS_HELP WORKLOADS_HELP);
