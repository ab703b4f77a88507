/* A point is a back end of its own: a file that sets the parameters and includes the original. So
 * the values are constants, and cost the hit path nothing. */
#include "cli/build/points.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"
#include "cli/model/results.h"

const json_t *parameters_of(const char *root, const struct backend *backend)
{
    if (!backend->source)
        fail("%s has no source to vary", backend->name);
    return json_object_get(description_of(root, backend->base ? backend->base : backend),
                           "parameters");
}

const json_t *parameter_named(const char *root, const struct backend *backend, const char *name)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    FOR_EACH_JSON (parameter, parameters_of(root, backend)) {
        if (g_ascii_strcasecmp(json_text(parameter, "name"), name) == 0)
            return parameter;
        add_once(known, json_text(parameter, "name"));
    }
    fail_unknown(format_text("parameter of %s", backend->name), name, as_words(known));
}

const char *parameter_default(const json_t *parameter)
{
    /* SENDLAB_SHRUNK leaves brackets round a number. */
    g_autofree char *usual = g_strdelimit(g_strdup(json_text(parameter, "default")), "()", ' ');
    return g_intern_string(g_strstrip(usual));
}

bool has_defaults(const char *root, const struct backend *backend)
{
    FOR_EACH_KEY (name, backend->parameters)
        if (json_text(backend->parameters, name) !=
            parameter_default(parameter_named(root, backend, name)))
            return false;
    return true;
}

GPtrArray *parameter_choices(const json_t *parameter)
{
    GPtrArray *choices = g_ptr_array_new_with_free_func(g_free);
    parse_list(json_text(parameter, "name"), json_text(parameter, "choices"), choices);
    return choices;
}

static struct backend *make_point(const char *root, const struct backend *base, json_t *settings)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) checks = g_string_new(NULL);
    FOR_EACH_KEY (key, settings) {
        const char *value = json_text(settings, key);
        g_string_append_printf(name, "%s%s=%s", name->len ? " " : "", key, value);
        g_string_append_printf(text, "#define SENDLAB_SET_%s ~, %s\n", key, value);
        g_string_append_printf(
            checks, "_Static_assert((int)%s == (int)(%s), \"the back end sets %s itself\");\n", key,
            value, key);
    }
    g_string_append_printf(text, "#include \"%s\"\n%s", base->source, checks->str);
    const char *target = format_text("%s-%.10s", base->target, digest_of(text->str));
    struct backend *point = new_backend(format_text("%s[%s]", base->name, name->str), target,
                                        format_text("build/user/%s.c", target), ROLE_USER);
    point->base = base;
    point->parameters = settings;
    point->sha256 = base->sha256;
    write_source(format_text("%s/%s", root, point->source), text->str);
    const char *flags = text_in(format_text("%s/build/user/%s.flags", root, base->target));
    if (*flags)
        write_source(format_text("%s/build/user/%s.flags", root, target), flags);
    return point;
}

const struct backend *twin_of_file(const char *root, const struct backend *backend)
{
    g_autoptr(json_t) none = json_object();
    struct backend *twin = make_point(root, backend, none);
    twin->name = format_text("%s-c", backend->name);
    twin->base = NULL;
    twin->parameters = NULL;
    return twin;
}

const struct backend *point_with(const char *root, const struct backend *backend, const char *name,
                                 const char *value)
{
    const json_t *parameter = parameter_named(root, backend, name);
    if (!g_regex_match_simple("^(0|-?[1-9][0-9]{0,8}|[A-Za-z_][A-Za-z_0-9]*)\\z", value,
                              G_REGEX_RAW, 0))
        fail("%s takes whole numbers or enumerators, such as %s, not '%s'",
             json_text(parameter, "name"), json_text(parameter, "choices"), value);
    g_autoptr(GPtrArray) choices = parameter_choices(parameter);
    FOR_EACH (const char, choice, choices)
        value = g_ascii_strcasecmp(choice, value) == 0 ? choice : value;
    json_t *settings = backend->base ? json_copy(backend->parameters) : json_object();
    json_object_set_new(settings, json_text(parameter, "name"), json_string(value));
    return make_point(root, backend->base ? backend->base : backend, settings);
}

const char *point_base_name(const char *argument)
{
    const char *bracket = g_str_has_suffix(argument, "]") ? strrchr(argument, '[') : NULL;
    return bracket ? format_text("%.*s", (int)(bracket - argument), argument)
                   : g_intern_string(argument);
}

const struct backend *point_parse(const char *root, const struct backend *base,
                                  const char *argument)
{
    const char *brackets = argument + strlen(point_base_name(argument));
    if (!*brackets)
        return base;
    g_auto(GStrv) settings = g_strsplit_set(brackets, "[ ,]", -1);
    const struct backend *point = base;
    for (char **setting = settings; *setting; setting++) {
        if (!**setting)
            continue;
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        if (!parts[1])
            fail("%s: write each setting as NAME=VALUE, with no spaces in it", argument);
        const size_t before = json_object_size(point->parameters);
        point = point_with(root, point, parts[0], parts[1]);
        if (json_object_size(point->parameters) == before)
            fail("%s sets %s twice", argument, parts[0]);
    }
    if (point == base)
        fail("%s sets no parameter; leave out the brackets", argument);
    return point;
}
