/* Turning a back end's name, or the path of a user's file, into something that make can build. */
#include "cli/build/backends.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"
#include "cli/build/points.h"
#include "cli/build/user_file.h"
#include "cli/build/workspace.h"

#include <sys/utsname.h>

struct backend *new_backend(const char *name, const char *target, const char *source,
                            enum backend_role role)
{
    const struct backend backend = {.name = g_intern_string(name),
                                    .target = g_intern_string(target),
                                    .source = g_intern_string(source),
                                    .role = role};
    return g_memdup2(&backend, sizeof backend);
}

static void add_folder(GPtrArray *backends, const char *root, const char *folder,
                       enum backend_role role)
{
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autoptr(GPtrArray) names = stems_in_folder(path, ".c");

    struct utsname system;
    uname(&system);
    FOR_EACH (const char, name, names) {
        const char *source = format_text("%s/%s.c", folder, name),
                   *twin = format_text("%s-c", name);
        g_ptr_array_add(backends, new_backend(name, name, source, role));
        if (g_file_test(format_text("%s/asm/%s/%s.S", root, system.machine, name),
                        G_FILE_TEST_EXISTS))
            g_ptr_array_add(backends, new_backend(twin, twin, source, ROLE_TWIN));
    }
}

GPtrArray *backends_in_tree(const char *root)
{
    GPtrArray *backends = g_ptr_array_new();
    g_ptr_array_add(backends, new_backend(FLOOR, FLOOR, NULL, ROLE_FLOOR));
    g_ptr_array_add(backends, new_backend(BOUND, FLOOR, NULL, ROLE_BOUND));
    add_folder(backends, root, "impls", ROLE_CORE);
    add_folder(backends, root, "cache-variants", ROLE_VARIANT);
    for (const struct peer *peer = peers; peer->name; peer++)
        g_ptr_array_add(backends, new_backend(peer->name, peer->name, NULL, ROLE_PEER));
    return backends;
}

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

char *backend_build_library(const struct backend *backend)
{
    if (!backend->source)
        fail(STATUS_BAD_INPUT, "'%s' is a %s, not a back end of this runtime", backend->name,
             backend->role == ROLE_PEER ? "peer" : "baseline");
    g_autofree char *library = g_strdup_printf("build/lib/%s/libobjc.so.4", backend->target);
    workspace_build(WORDS(library));
    return workspace_path("%s", library);
}
