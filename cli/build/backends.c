/* Turning a back end's name, or the path of a user's file, into something that make can build. */
#include "cli/build/backends.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"
#include "cli/build/workspace.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

static const char *const source_folders[] = {"impls", "cache-variants"};

static struct backend *new_backend(const char *name, const char *target, const char *source,
                                   enum backend_role role)
{
    const struct backend backend = {g_intern_string(name), g_intern_string(target),
                                    g_intern_string(source), role};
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
    add_folder(backends, root, source_folders[0], ROLE_CORE);
    add_folder(backends, root, source_folders[1], ROLE_VARIANT);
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

const struct backend *backend_from_text(const char *name, const char *target, const char *text)
{
    g_autofree char *source = g_strdup_printf("build/user/%s.c", target);
    g_autofree char *path = workspace_path("%s", source);
    g_autofree char *present = NULL;
    if (!g_file_get_contents(path, &present, NULL, NULL) || !g_str_equal(present, text))
        write_file(path, text, -1);
    return new_backend(name, target, source, ROLE_USER);
}

/* The copy finds the headers beside the original through the link TARGET.beside. A file that began
 * as a copy of a shipped back end also finds that one's headers. */
static gboolean redirect_include(const GMatchInfo *match, GString *text, void *target)
{
    g_autofree char *header = g_match_info_fetch(match, 1);
    g_autofree char *beside = g_strdup_printf("build/user/%s.beside", (const char *)target);
    const char *const folders[] = {beside, source_folders[0], source_folders[1]};
    for (size_t index = 0; index < G_N_ELEMENTS(folders); index++) {
        g_autofree char *path = workspace_path("%s/%s", folders[index], header);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_string_append_printf(text, "#include \"%s/%s\"", folders[index], header);
            return FALSE;
        }
    }
    g_string_append_printf(text, "#include \"%s\"", header);
    return FALSE;
}

static void link_folder_of(const char *path, const char *target)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *user = workspace_path("build/user");
    g_autofree char *link = workspace_path("build/user/%s.beside", target);
    g_autofree char *present = g_file_read_link(link, NULL);
    if (g_strcmp0(present, folder) == 0)
        return;
    g_mkdir_with_parents(user, 0777);
    unlink(link);
    if (symlink(folder, link) != 0 && errno != EEXIST)
        fail(STATUS_BAD_INPUT, "cannot make %s: %s", link, g_strerror(errno));
}

/* Make takes few characters in a name, and prefers a shipped back end to one in build/user/. */
static char *target_for(const char *name, const char *path)
{
    if (g_regex_match_simple("^\\w[\\w-]*\\z", name, G_REGEX_RAW, 0) && g_str_is_ascii(name) &&
        !shipped_backend(name))
        return g_strdup(name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    return g_strdup_printf("user-%.12s", digest);
}

static const struct backend *backend_from_file(const char *argument)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    GError *error = NULL;
    if (!g_file_get_contents(argument, &text, &length, &error))
        fail(STATUS_BAD_INPUT, "%s", error->message);
    if (strlen(text) != length)
        fail(STATUS_BAD_INPUT, "%s is binary or UTF-16; save it as UTF-8", argument);

    g_autofree char *path = g_canonicalize_filename(argument, NULL);
    g_autofree char *name = g_filename_display_basename(path);
    name[strlen(name) - 2] = '\0';
    const struct backend *shipped = shipped_backend(name);
    if (shipped && shipped->source) {
        g_autofree char *shipped_path = g_build_filename(tree_root(), shipped->source, NULL);
        g_autofree char *real_path = realpath(path, NULL);
        if (g_strcmp0(real_path, shipped_path) == 0)
            return shipped;
    }

    g_autofree char *target = target_for(name, path);
    link_folder_of(path, target);
    g_autoptr(GRegex) include = g_regex_new("^[ \t]*#[ \t]*include[ \t]*\"([^\"\n]+)\"",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    const char *start = g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
    g_autofree char *body =
        g_regex_replace_eval(include, start, -1, 0, 0, redirect_include, target, NULL);
    g_autofree char *quoted_path = g_strescape(path, NULL);
    g_autofree char *copy = g_strdup_printf("#line 1 \"%s\"\n%s", quoted_path, body);
    return backend_from_text(name, target, copy);
}

const struct backend *backend_find(const char *argument)
{
    if (g_str_has_suffix(argument, ".c"))
        return backend_from_file(argument);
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

char *backend_build_library(const struct backend *backend)
{
    if (!backend->source)
        fail(STATUS_BAD_INPUT, "'%s' is a %s, not a back end of this runtime", backend->name,
             backend->role == ROLE_PEER ? "peer" : "baseline");
    g_autofree char *library = g_strdup_printf("build/lib/%s/libobjc.so.4", backend->target);
    workspace_build(WORDS(library));
    return workspace_path("%s", library);
}
