/* Which of the base's files a file is judged against. A new file passes unjudged, so one is
 * called new only when nothing else can explain its absence from the base. */
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/build/revision.h"
#include "cli/build/workspace.h"

/* git unpacks a submodule as an empty folder, and leaves no other folder empty. */
static bool is_empty(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    return listing && !g_dir_read_name(listing);
}

static void require_in_history(const struct revision *base, const struct revision *new,
                               const char *file)
{
    for (const char *slash = strchr(file, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = format_text("%.*s", (int)(slash - file), file);
        if (!g_str_equal(folder, ".") && (holds(new->files, format_text("%s/.git", folder)) ||
                                          is_empty(format_text("%s/%s", base->files, folder))))
            fail("%s has no %s, since %s is a submodule or another repository; run the gate there",
                 base->name, file, folder);
    }
    if (holds(new->files, ".git") &&
        child_first_line(new->files, WORDS("git", "check-ignore", "--", file), NULL))
        fail("%s has no %s, since git ignores that file", base->name, file);
}

const char *revision_counterpart(const struct revision *base, const struct revision *new,
                                 const char *file, bool may_be_renamed)
{
    if (holds(base->files, file))
        return file;
    require_in_history(base, new, file);
    g_autofree char *listing = NULL, *name = g_path_get_basename(file);
    g_autofree char *errors = NULL;
    if (child_run(&(struct child){
            .errors = &errors,
            .arguments = new->project.is_users
                             ? WORDS("find", ".", "-name", "*.c")
                             : WORDS("find", "impls", "cache-variants", "-name", "*.c"),
            .folder = base->files,
            .output = &listing}) != 0 &&
        new->project.is_users)
        fail("cannot list the files of %s", base->name);
    g_auto(GStrv) sources = g_strsplit(listing, "\n", -1);
    const char *gone = NULL, *namesake = NULL;
    size_t namesakes = 0;
    for (char **source = sources; *source; source++) {
        if (!**source || holds(new->files, *source))
            continue;
        gone = g_intern_string(*source);
        if (g_str_has_suffix(gone, format_text("/%s", name))) {
            namesake = gone;
            namesakes++;
        }
    }
    if (gone && namesakes != 1 && may_be_renamed)
        fail("%s has no %s, but that may be its %s, which has gone; keep the file's name, or add "
             "the one and remove the other in separate changes",
             base->name, file, namesake ? namesake : gone);
    return namesakes == 1 ? namesake : NULL;
}
