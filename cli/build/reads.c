/* The preprocessor lists the folders that it searches, and marks each file that it enters. */
#include "cli/build/user_file.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"
#include "cli/build/workspace.h"

/* A changed flag rebuilds a file, whatever the dates of its headers. */
#define CONTENTS " -DSENDLAB_CONTENTS="

static const char *resolved(const char *path)
{
    return resolve_path(*path == '/' ? path : workspace_path("%s", path));
}

/* The workspace may lie in the project, or the project in the workspace. */
static bool is_in_working_tree(const char *path, const struct revision *revision)
{
    const char *project = revision->project.folder, *workspace = resolved(".");
    return is_within(path, project) &&
           !(is_within(path, workspace) && is_within(workspace, project));
}

static GPtrArray *searched_folders(void)
{
    g_autofree char *listing = workspace_ask("include-path");
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    GPtrArray *folders = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (**line == ' ')
            add_once(folders, resolved(*line + 1));
    return folders;
}

/* Each searched folder of the working tree gives its place to the revision's own. A folder that is
 * named with -idirafter as well as with -I is searched last. */
static const char *flags_for(const struct revision *revision, const GPtrArray *folders)
{
    const char *flags = "", *project = revision->project.folder;
    FOR_EACH (const char, folder, folders) {
        if (revision->files == project || !is_in_working_tree(folder, revision))
            continue;
        g_autofree char *theirs = g_shell_quote(folder);
        g_autofree char *own =
            g_shell_quote(format_text("%s%s", revision->files, folder + strlen(project)));
        flags = format_text("%s -I %s -idirafter %s", flags, own, theirs);
    }
    return flags;
}

/* What lies outside the project, such as the C library, is the same on both sides by right. */
static void require_own(const char *file, const struct revision *revision, const GPtrArray *folders)
{
    bool is_searched = false;
    FOR_EACH (const char, folder, folders)
        is_searched |= is_within(file, folder);
    if (!is_within(file, revision->files) && (!is_searched || is_in_working_tree(file, revision)))
        fail("%s reads %s, which it does not hold, so both sides of the gate would share it",
             revision->name, file);
}

const char *user_file_settle(const char *target, const struct revision *revision, const char *own)
{
    g_autoptr(GPtrArray) folders = revision->files ? searched_folders() : g_ptr_array_new();
    const char *flags = flags_for(revision, folders);
    const char *flags_file = workspace_path("build/user/%s.flags", target);
    /* Another sendlab may be using what is built, so flags that hold are left as they are. */
    if (!g_str_has_prefix(text_in(flags_file), format_text("%s" CONTENTS, flags)))
        write_source(flags_file, flags);

    g_autofree char *text = workspace_ask(format_text("preprocessed-%s", target));
    g_autoptr(GRegex) marker =
        g_regex_new("^# 1 \"([^<].*)\" 1( 3)?", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    for (g_regex_match(marker, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *quoted = g_match_info_fetch(match, 1), *path = g_strcompress(quoted);
        const char *file = resolved(path);
        const bool is_ours =
            is_within(file, resolved(".")) && !strstr(path, ".beside/") && *path != '/';
        const bool is_system = g_match_info_get_match_count(match) > 2;
        if (revision->files)
            require_own(file, revision, folders);
        if (!is_ours && (!is_system || (revision->files && is_within(file, revision->files))))
            add_once(read, file);
    }
    g_autoptr(GString) contents = g_string_new(own);
    FOR_EACH (const char, file, read) {
        note_input(file);
        g_string_append(contents, file_digest(file));
    }
    write_source(flags_file, format_text("%s" CONTENTS "%s", flags, digest_of(contents->str)));
    return digest_of(contents->str);
}

void require_built_alone(const struct revision *revision)
{
    if (revision->project.is_users || revision->files == revision->project.folder)
        return;
    /* The compiler's lists are written for make. */
    g_autoptr(GString) folder = g_string_new(revision->project.folder);
    g_string_replace(folder, " ", "\\ ", 0);
    const char *header = child_first_line(
        revision->root,
        WORDS("grep", "-rhF", "--include=*.d", "--", format_text("%s/", folder->str), "build/obj"),
        NULL);
    if (header)
        fail(
            "%s was built with a header of the working tree, so both sides of the gate would share "
            "it: %s",
            revision->name, header + strspn(header, " "));
}
