/* Building a runtime of the user's by their own command. Each side has a folder in the workspace:
 * tree/ is a fresh copy of its revision, and scripts/gate/ has the use of linkers/ and links/. */
#include "cli/base/child.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/choice.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"
#include "cli/gate/side.h"

/* Every gate uses the same folder, so that workers and a compiler's cache serve again. It is
 * emptied first and locked to the end, so nothing else of an earlier build does. */
static const char *builds_folder(void)
{
    static const char *folder;
    if (folder)
        return folder;
    folder = resolve_path(workspace_path("build/gate/runtime"));
    hold_lock(format_text("%s.lock", folder), "another gate");
    if (child_run(&(struct child){.arguments = WORDS("rm", "-rf", "--", folder)}) != 0)
        fail("cannot have %s to itself", folder);
    return folder;
}

/* The names are of one length, since a path may end up in the library and move what follows. */
static const char *folder_of(const struct side *side)
{
    return format_text("%s/%s", builds_folder(), g_str_equal(side->role, "base") ? "old" : "new");
}

/* A variable that names a place in the working tree names that place in the copy instead. */
static char **environment_for(const GRegex *working_tree, const char *tree)
{
    char **environment = g_get_environ();
    for (char **entry = environment; *entry; entry++) {
        if (g_str_has_prefix(*entry, "PATH="))
            continue;
        g_autofree char *original = *entry;
        *entry = g_regex_replace_literal(working_tree, original, -1, 0, tree, 0, NULL);
    }
    return environment;
}

static void run_build(const struct side *side, const char *folder, const char *tree)
{
    const char *top = side->revision.project.folder, *paths = g_getenv("COMPILER_PATH");
    g_autofree char *escaped = g_regex_escape_string(top, -1);
    g_autoptr(GRegex) working_tree =
        g_regex_new(format_text("%s(?![\\w.+-])", escaped), G_REGEX_RAW, 0, NULL);
    if (g_regex_match(working_tree, side->build, 0, NULL))
        fail("the build command names %s, so both sides would share it; use a relative path, or "
             "$PWD in single quotes",
             top);
    g_auto(GStrv) environment = environment_for(working_tree, tree);
    const char *log = format_text("%s/log", folder);
    const pid_t process = child_start(
        &(struct child){.arguments = WORDS("sh", "-c", format_text("exec 2>&1; %s", side->build)),
                        .inherited = environment,
                        .environment = WORDS(format_text("COMPILER_PATH=%s/linkers%s%s", folder,
                                                         paths ? ":" : "", paths ? paths : ""),
                                             format_text("GIT_CEILING_DIRECTORIES=%s", folder),
                                             format_text("PWD=%s", tree), "GIT_DIR",
                                             "GIT_WORK_TREE", "MAKEFLAGS", "MFLAGS", "MAKELEVEL"),
                        .folder = tree,
                        .files = {"/dev/null", log}},
        NULL, NULL);
    const int status = child_wait(process, 0, NULL);
    if (status == 0)
        return;
    fputs(text_in(log), stderr);
    fail("%s: '%s' ended with status %d, in %s", side->revision.name, side->build, status, tree);
}

static void build_once(struct side *side)
{
    if (side->built.files)
        return;
    if (!side->build)
        fail("say how to build your runtime, with --build COMMAND or with "
             "'build =' under [gate] in " SETTINGS_FILE);
    const struct revision *revision = &side->revision;
    const char *folder = folder_of(side), *tree = format_text("%s/tree", folder);
    if (child_run(&(struct child){
            .arguments = WORDS(workspace_path("scripts/gate/copy-tree.sh"),
                               revision->commit ? revision->project.folder : revision->files,
                               revision->commit ? revision->commit : "", tree)}) != 0)
        fail("%s: cannot make a copy to build", revision->name);
    for (const char *const *name = WORDS("ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold"); *name;
         name++)
        write_link(format_text("%s/linkers/%s", folder, *name),
                   workspace_path("scripts/gate/linker.sh"));
    g_mkdir_with_parents(format_text("%s/links", folder), 0777);
    run_build(side, folder, tree);
    side->built = *revision;
    side->built.files = tree;
}

static void require_within(const struct side *side, const char *name, const char *path)
{
    if (!is_within(resolve_path(path), side->built.files))
        fail("%s: %s leads out of its tree, so both sides could share it", side->revision.name,
             name);
}

bool side_add_runtime(struct side *side, GArray *choices, const char *text)
{
    const struct word word = word_parse(text);
    for (const char *const *file = WORDS(word.place, word.adapter); *file; file++)
        if (**file == '/' || **file == '~')
            fail("%s: give %s relative to the top of the repository", text, *file);
    build_once(side);
    for (const char *const *file = WORDS(word.place, word.adapter); *file; file++) {
        const char *path = format_text("%s/%s", side->built.files, *file);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            fail("%s has no %s after '%s'%s", side->revision.name, *file, side->build,
                 *file == word.adapter ? "; an adapter must be in both sides" : "");
        require_within(side, *file, path);
    }
    const bool is_added = choices_add(choices, &side->built, text);
    require_within(side, word.place,
                   g_array_index(choices, struct choice, choices->len - 1).backend->library);
    return is_added;
}

const char *side_shift_runtime(const struct side *side, const struct backend *runtime,
                               uint32_t shifts)
{
    static GData *outcomes;
    const char *outcome = g_datalist_get_data(&outcomes, runtime->target);
    if (outcome)
        return outcome;
    const char *root = side->revision.root;
    const char *soname = text_in(format_text("%s/build/lib/%s/soname", root, runtime->target));
    g_autofree char *beside = g_path_get_dirname(runtime->library);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    add_once(words, workspace_path("scripts/gate/relink.sh"));
    add_once(words, folder_of(side));
    add_once(words, runtime->library);
    for (uint32_t shift = 0; shift < shifts; shift++) {
        const char *folder =
            format_text("%s/build/shifted/%u/build/lib/%s", root, shift, runtime->target);
        write_link(format_text("%s/beside", folder), beside);
        add_once(words, format_text("%s/%s", folder, soname));
    }
    g_autofree char *cause = NULL;
    const int status = child_run(&(struct child){.arguments = as_words(words), .output = &cause});
    outcome = status == 0 ? ""
                          : format_text("%s side: %s", side->role,
                                        *cause ? g_strchomp(cause) : "cannot link it again");
    g_datalist_set_data(&outcomes, runtime->target, (void *)outcome);
    return outcome;
}
