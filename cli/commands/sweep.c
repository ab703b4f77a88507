/* `sendlab sweep`: measure a back end at each point of a grid over its parameters.
 *
 * A point is a back end of its own: a file that sets the parameters and includes the original. So
 * the values are constants, and cost the hit path nothing. */
#include "cli/base/command.h"
#include "cli/base/lists.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"
#include "cli/commands/run_options.h"
#include "cli/measure/plan.h"

#include <stdio.h>

enum { MOST_POINTS = 256 };

struct dimension {
    const char *name;
    GPtrArray *values;
};

static const json_t *parameters_of(const struct backend *backend)
{
    if (!backend->source)
        fail(STATUS_BAD_INPUT, "%s has no source to vary; give it to --beside", backend->name);
    const json_t *parameters =
        json_object_get(description_of(workspace_root(), backend), "parameters");
    if (!json_array_size(parameters))
        fail(STATUS_BAD_INPUT, "%s declares no SENDLAB_PARAMETER, so there is nothing to sweep",
             backend->name);
    return parameters;
}

static const json_t *find_parameter(const struct backend *backend, const char *name)
{
    const json_t *parameters = parameters_of(backend);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (size_t index = 0; index < json_array_size(parameters); index++) {
        const json_t *parameter = json_array_get(parameters, index);
        if (g_ascii_strcasecmp(json_text(parameter, "name"), name) == 0)
            return parameter;
        g_ptr_array_add(known, (void *)json_text(parameter, "name"));
    }
    fail_unknown(g_strconcat("parameter of ", backend->name, NULL), name, as_words(known));
}

static void add_axis(GArray *axes, const json_t *parameter, const char *typed)
{
    const struct dimension axis = {json_text(parameter, "name"),
                                   g_ptr_array_new_with_free_func(g_free)};
    for (guint index = 0; index < axes->len; index++)
        if (g_array_index(axes, struct dimension, index).name == axis.name)
            fail_usage("%s is varied twice; give its values together, between commas", axis.name);
    parse_list("--vary", typed ? typed : json_text(parameter, "choices"), axis.values);
    for (guint index = 0; typed && index < axis.values->len; index++)
        if (!g_regex_match_simple("^(0|-?[1-9][0-9]{0,8}|[A-Za-z_][A-Za-z_0-9]*)\\z",
                                  axis.values->pdata[index], G_REGEX_RAW, 0))
            fail_usage("%s takes whole numbers or enumerators, such as %s, not '%s'", axis.name,
                       json_text(parameter, "choices"), (char *)axis.values->pdata[index]);
    g_array_append_val(axes, axis);
}

static GArray *axes_of(const struct backend *backend, const GPtrArray *varied)
{
    GArray *axes = g_array_new(FALSE, FALSE, sizeof(struct dimension));
    for (guint index = 0; index < varied->len; index++) {
        g_auto(GStrv) parts = g_strsplit(varied->pdata[index], "=", 2);
        if (!parts[0])
            fail_usage("--vary needs a parameter's name");
        add_axis(axes, find_parameter(backend, parts[0]), parts[1]);
    }
    return axes;
}

static guint count_points(const struct backend *backend, const GArray *axes)
{
    guint count = 1;
    for (guint index = 0; index < axes->len; index++) {
        count *= g_array_index(axes, struct dimension, index).values->len;
        if (count > MOST_POINTS)
            fail(STATUS_BAD_INPUT,
                 "the grid of %s has over %d points; vary fewer parameters, or give fewer values",
                 backend->name, MOST_POINTS);
    }
    return count;
}

/* Adds what the manifest says of the point to `facts`, under its name. */
static const struct backend *make_point(const struct backend *base, const GArray *axes,
                                        guint number, json_t *facts)
{
    g_autoptr(GString) name = g_string_new(base->name);
    g_autoptr(GString) text = g_string_new("");
    json_t *settings = json_object();
    guint stride = count_points(base, axes);
    for (guint index = 0; index < axes->len; index++) {
        const struct dimension *axis = &g_array_index(axes, struct dimension, index);
        stride /= axis->values->len;
        const char *value = axis->values->pdata[number / stride % axis->values->len];
        g_string_append_printf(name, "%c%s=%s", index ? ' ' : '[', axis->name, value);
        g_string_append_printf(text, "#define SENDLAB_SET_%s ~, %s\n", axis->name, value);
        json_object_set_new(settings, axis->name, json_string(value));
    }
    g_string_append_c(name, ']');
    g_string_append_printf(text, "#include \"%s\"\n", base->source);
    json_object_set_new(facts, name->str,
                        json_pack("{ss so}", "base", base->name, "parameters", settings));

    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    g_autofree char *target = g_strdup_printf("%s-%.10s", base->target, digest);
    return backend_from_text(name->str, target, text->str);
}

static void add_grid(GPtrArray *backends, const struct backend *base, const GPtrArray *varied,
                     json_t *facts)
{
    g_autoptr(GArray) axes = axes_of(base, varied);
    for (guint number = 0; number < count_points(base, axes); number++)
        g_ptr_array_add(backends, (void *)make_point(base, axes, number, facts));
}

/* The grid over all of a back end's parameters has hundreds of points, so each is varied alone. */
static void add_lines(GPtrArray *backends, const struct backend *base, json_t *facts)
{
    const json_t *parameters = parameters_of(base);
    for (size_t index = 0; index < json_array_size(parameters); index++) {
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, (void *)json_text(json_array_get(parameters, index), "name"));
        add_grid(backends, base, one, facts);
    }
}

/* Parameters show alike on every path, so one will do: `lookup`, unless there are cells at sites.
 */
static const struct path *usual_path(const GPtrArray *bases)
{
    for (guint index = 0; index < bases->len; index++)
        if (json_integer_value(json_object_get(
                description_of(workspace_root(), bases->pdata[index]), "cell_bytes")))
            return INLINE_PATH;
    return LOOKUP_PATH;
}

static int sweep(int argc, char **argv)
{
    g_autoptr(GPtrArray) varied = g_ptr_array_new(); /* NAME or NAME=VALUE,VALUE */
    g_autoptr(GPtrArray) beside = g_ptr_array_new_with_free_func(g_free);
    struct run_plan plan =
        plan_read_options(argc, argv, FLAGS({"vary", .texts = varied}, {"beside", .list = beside}));
    for (int index = optind; index < argc; index++)
        parse_list("sweep", argv[index], plan.backend_names);
    g_autoptr(GPtrArray) bases = backends_choose(plan.backend_names);
    g_ptr_array_remove_index(bases, 0); /* The floor. */
    if (!bases->len)
        fail_usage("name the back end to sweep");
    plan_choose_workloads(&plan, "traces");

    g_autoptr(GPtrArray) backends = backends_choose(beside);
    g_autoptr(json_t) facts = json_object();
    FOR_EACH (const struct backend, base, bases) {
        const guint before = backends->len;
        if (varied->len)
            add_grid(backends, base, varied, facts);
        else
            add_lines(backends, base, facts);
        fprintf(stderr, "%s: %u points\n", base->name, backends->len - before);
    }
    if (!plan.paths->len)
        add_once(plan.paths, usual_path(bases));
    plan_choose_subjects(&plan, backends);

    struct results *results = manifest_of(&plan);
    for (void *point = json_object_iter(facts); point; point = json_object_iter_next(facts, point))
        json_object_update(results_backend(results, json_object_iter_key(point)),
                           json_object_iter_value(point));
    plan_measure(&plan, results);
    conclude_run(results, plan.destination);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "sweep", .summary = "Measure a back end over a grid of its parameters",
                .run = sweep,
                .usage = "BACKEND... [OPTION]... --out DIR\n\n"
                         "  --vary NAME[=V,W]  an axis of the grid, with its declared values or\n"
                         "                   these; repeat it for more (each parameter alone)\n"
                         "  --beside A,B     back ends or peers to measure as they are\n"
                         "  --workloads X,Y  as for run (traces)\n" PLAN_USAGE);
