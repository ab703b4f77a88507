/* A word is a name, a group or the path of a file, and may go on to set parameters. */
#include "cli/build/choice.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"
#include "cli/build/points.h"
#include "cli/build/subjects.h"
#include "cli/build/user_file.h"
#include "cli/build/workspace.h"

static const struct backend *shipped_backend(const char *name)
{
    g_autoptr(GPtrArray) backends = backends_in_tree(tree_root());
    FOR_EACH (const struct backend, backend, backends)
        if (g_str_equal(backend->name, name))
            return backend;
    return NULL;
}

/* The file itself, if the user gives the path of a shipped back end. */
static const struct backend *shipped_at(const char *path)
{
    g_autofree char *real_path = resolve_path(path);
    g_autoptr(GPtrArray) backends = backends_in_tree(tree_root());
    FOR_EACH (const struct backend, backend, backends)
        if (backend->source &&
            g_str_equal(real_path, format_text("%s/%s", tree_root(), backend->source)))
            return backend;
    return NULL;
}

const struct backend *backend_find(const char *argument)
{
    if (point_base_name(argument) != g_intern_string(argument))
        return point_parse(workspace_root(), backend_find(point_base_name(argument)), argument);
    if (g_str_has_suffix(argument, ".c"))
        return shipped_at(argument) ? shipped_at(argument) : backend_from_file(argument, NULL);
    const struct backend *backend = shipped_backend(argument);
    if (backend)
        return backend;
    if (strchr(argument, '/'))
        fail(STATUS_BAD_INPUT, "%s: a back end's file must end in .c", argument);
    GPtrArray *names = backends_in_tree(tree_root());
    for (guint index = 0; index < names->len; index++)
        names->pdata[index] = (void *)((const struct backend *)names->pdata[index])->name;
    fail_unknown("back end", argument, as_words(names));
}

bool is_file_argument(const char *argument)
{
    return g_str_has_suffix(point_base_name(argument), ".c");
}

const char *split_path(const char *word, char separator, const char **path)
{
    const char *last = is_file_argument(word) ? NULL : strrchr(word, separator);
    *path = last ? last + 1 : NULL;
    return last ? format_text("%.*s", (int)(last - word), word) : g_intern_string(word);
}

void backends_add(GPtrArray *chosen, const struct backend *backend)
{
    FOR_EACH (const struct backend, other, chosen) {
        if (other->name == backend->name && other->target == backend->target)
            return;
        if (other->name == backend->name)
            fail(STATUS_BAD_INPUT, "two back ends are named '%s'; rename the file", other->name);
    }
    g_ptr_array_add(chosen, (void *)backend);
}

GPtrArray *backends_choose(const GPtrArray *names)
{
    g_autoptr(GPtrArray) shipped = backends_in_tree(tree_root());
    GPtrArray *chosen = g_ptr_array_new();
    backends_add(chosen, shipped_backend(FLOOR));
    FOR_EACH (const char, name, names) {
        if (!g_strv_contains(WORDS("usual", "core", "twins", "variants", "peers", "all"), name)) {
            backends_add(chosen, backend_find(name));
            continue;
        }
        for (guint place = 0; place < shipped->len; place++)
            if (backend_in_group(shipped->pdata[place], name))
                backends_add(chosen, shipped->pdata[place]);
    }
    return chosen;
}
