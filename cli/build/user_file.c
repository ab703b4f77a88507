/* Make takes few characters in a name, so it builds a copy of a user's file. The copy finds the
 * headers beside the original through the link TARGET.beside. */
#include "cli/build/user_file.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/workspace.h"

#include <sys/utsname.h>
#include <unistd.h>

static const char *read_source(const char *path)
{
    static const char order_mark[] = "\xEF\xBB\xBF";
    g_autofree char *text = NULL;
    gsize length = 0;
    GError *error = NULL;
    note_input(path);
    if (!g_file_get_contents(path, &text, &length, &error))
        fail("%s", error->message);
    if (strlen(text) != length)
        fail("%s is binary or UTF-16; save it as UTF-8", path);
    return g_intern_string(text + (g_str_has_prefix(text, order_mark) ? strlen(order_mark) : 0));
}

/* A file that began as a copy of a shipped one also finds that one's headers. */
static gboolean redirect_include(const GMatchInfo *match, GString *text, void *target)
{
    struct utsname system;
    uname(&system);
    g_autofree char *header = g_match_info_fetch(match, 1);
    const char *const folders[] = {format_text("build/user/%s.beside", (const char *)target),
                                   "impls", "cache-variants",
                                   format_text("asm/%s", system.machine)};
    for (size_t index = 0; index < G_N_ELEMENTS(folders); index++) {
        if (g_file_test(workspace_path("%s/%s", folders[index], header), G_FILE_TEST_IS_REGULAR)) {
            g_string_append_printf(text, "#include \"%s/%s\"", folders[index], header);
            return FALSE;
        }
    }
    g_string_append_printf(text, "#include \"%s\"", header);
    return FALSE;
}

/* Returns the original's text, or "" if there is none. */
static const char *copy_source(const char *path, const char *target, const char *suffix,
                               const struct revision *revision)
{
    const char *copy = workspace_path("build/user/%s%s", target, suffix);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        unlink(copy);
        return "";
    }
    g_autofree char *folder = g_path_get_dirname(path);
    write_link(workspace_path("build/user/%s.beside", target), folder);
    const char *real_path = resolve_path(path);
    if (revision->files && !is_within(real_path, revision->files))
        fail("%s is outside %s, so both sides of the gate would share it", real_path,
             revision->files);
    const char *text = read_source(path);
    g_autoptr(GRegex) include = g_regex_new("^[ \t]*#[ \t]*include[ \t]*\"([^\"\n]+)\"",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *body =
        g_regex_replace_eval(include, text, -1, 0, 0, redirect_include, (void *)target, NULL);
    g_autofree char *quoted_path = g_strescape(path, NULL);
    write_source(copy, format_text("#line 1 \"%s\"\n%s", quoted_path, body));
    return text;
}

const char *user_target(const char *name, const char *path)
{
    const bool is_plain =
        g_str_is_ascii(name) && g_regex_match_simple("^\\w[\\w-]{0,40}\\z", name, G_REGEX_RAW, 0);
    return format_text("%s-%.10s", is_plain ? name : "user", digest_of(path));
}

const char *user_file_copy(const char *path, const char *suffix)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        fail("there is no file %s", path);
    g_autofree char *source = g_canonicalize_filename(path, NULL);
    const char *target = user_target("file", source);
    copy_source(source, target, suffix, &(struct revision){0});
    return target;
}

const struct backend *backend_from_file(const char *path, const struct revision *revision)
{
    static GData *known;
    g_autofree char *source = g_canonicalize_filename(path, NULL);
    struct backend *backend = g_datalist_get_data(&known, source);
    if (backend)
        return backend;
    g_autofree char *name = g_filename_display_basename(source);
    name[strlen(name) - strlen(".c")] = '\0';
    const char *target = user_target(name, source);
    const char *text = copy_source(source, target, ".c", revision);
    const char *assembly = copy_source(format_text("%.*sS", (int)strlen(source) - 1, source),
                                       target, ".messengers.S", revision);
    backend = new_backend(name, target, format_text("build/user/%s.c", target), ROLE_USER);
    backend->sha256 = user_file_settle(target, revision, format_text("%s%s", text, assembly));
    g_datalist_set_data(&known, source, backend);
    return backend;
}
