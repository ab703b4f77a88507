/* The table of paths. */
#include "cli/model/path.h"

#include "cli/base/command.h"
#include "cli/base/format.h"

#define STATIC_SUFFIX "-static"

static const struct path paths[] = {
    {.name = "direct"},
    {.name = "lookup", .meaning = "The site calls objc_msg_lookup and then the method."},
    {.name = "send",
     .meaning = "The site calls objc_msgSend, which jumps to the method.",
     .counted_on = "lookup",
     .compiler = "clang"},
    {.name = "inline",
     .meaning = "The search is compiled into the site. No peer has this path.",
     .compiler = "gcc",
     .probes_at_site = true},
};

const struct path *path_named(const char *name)
{
    static GData *known;
    struct path *path = g_datalist_get_data(&known, name);
    if (path)
        return path;
    const bool is_static = g_str_has_suffix(name, STATIC_SUFFIX);
    const char *stem = format_text("%.*s", (int)strcspn(name, "-"), name);
    path = g_new0(struct path, 1);
    for (uint32_t number = 0; number < G_N_ELEMENTS(paths); number++)
        if (g_str_equal(stem, paths[number].name)) {
            *path = paths[number];
            path->number = number;
        }
    path->name = g_intern_string(name);
    path->is_static = is_static;
    path->plain = is_static ? path_named(stem) : path;
    g_datalist_set_data(&known, name, path);
    return path;
}

const char *const *path_names(void)
{
    static const char *names[G_N_ELEMENTS(paths)];
    for (size_t number = 1; number < G_N_ELEMENTS(paths); number++)
        names[number - 1] = paths[number].name;
    return names;
}

const struct path *path_parse(const char *name)
{
    if (!g_strv_contains(path_names(), name))
        fail_unknown("path", name, path_names());
    return path_named(name);
}

const struct path *path_linked(const struct path *path, bool is_static)
{
    return is_static ? path_named(format_text("%s" STATIC_SUFFIX, path->plain->name)) : path->plain;
}
