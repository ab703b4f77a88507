/* Where each side of a gate is kept. Git is only read, so the index and the working tree stay. */
#include "cli/build/revision.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/workspace.h"

#include <unistd.h>

bool is_sendlab_tree(const char *folder)
{
    return holds(folder, "mk/gate.mk") && holds(folder, "include/sendlab/backend.h");
}

/* A hook is told of an index and a repository by paths that hold only in the folder where it began.
 * Git finds the repository by itself, unless the working tree lies apart from it. */
static void forget_hook(void)
{
    g_unsetenv("GIT_INDEX_FILE");
    if (!g_getenv("GIT_WORK_TREE"))
        g_unsetenv("GIT_DIR");
    for (const char *const *name = WORDS("GIT_DIR", "GIT_WORK_TREE"); *name; name++)
        if (g_getenv(*name))
            g_setenv(*name, resolve_path(g_getenv(*name)), TRUE);
}

/* A repository that git refuses is no part of the tree that it lies in. */
static bool is_in_own_tree(const char *folder)
{
    if (g_str_equal(folder, tree_root()))
        return true;
    g_autofree char *parent = g_path_get_dirname(folder);
    return is_within(folder, tree_root()) && !holds(folder, ".git") && is_in_own_tree(parent);
}

struct project project_here(void)
{
    forget_hook();
    const char *here = resolve_path(".");
    if (is_in_own_tree(here))
        return (struct project){g_intern_string(tree_root()), false};
    const char *reason = NULL;
    const char *top = child_first_line(NULL, WORDS("git", "rev-parse", "--show-toplevel"), &reason);
    if (!top)
        fail("git finds no repository that it can use at %s; run the gate in the one that it is to "
             "judge%s",
             here, reason);
    if (is_sendlab_tree(top))
        fail("%s is another copy of sendlab than %s; judge it with 'make gate'", top, tree_root());
    return (struct project){top, true};
}

/* Through an index of its own, since an archive leaves out whatever is marked export-ignore. */
static const char *unpack(struct project project, const char *revision, const char *commit)
{
    const char *folder = workspace_path("build/gate/%s%s", project.is_users ? "user-" : "", commit);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return folder;
    const char *staged = stage_folder(folder);
    const char *index = format_text("%s/.sendlab-index", staged);
    const char *const *const commands[] = {
        WORDS("git", "-c", "core.splitIndex=false", "read-tree", format_text("%s:./", commit)),
        WORDS("git", "--work-tree", staged, "checkout-index", "--all")};
    for (size_t step = 0; step < G_N_ELEMENTS(commands); step++)
        if (child_run(&(struct child){.arguments = commands[step],
                                      .environment = WORDS(format_text("GIT_INDEX_FILE=%s", index)),
                                      .folder = project.folder}) != 0)
            fail("cannot unpack %s into %s", revision, staged);
    unlink(index);
    if (!project.is_users && !is_sendlab_tree(staged))
        fail("%s has no mk/gate.mk, so it is older than the gate", revision);
    /* Another gate may have got there first. */
    if (rename(staged, folder) != 0 && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        fail("cannot unpack %s into %s", revision, folder);
    return folder;
}

static struct revision revision_at(struct project project, const char *name, const char *folder)
{
    const char *files = resolve_path(folder);
    const bool is_workspace = project.is_users || g_str_equal(files, tree_root());
    return (struct revision){name, is_workspace ? workspace_root() : files, files, project, NULL};
}

struct revision revision_open(struct project project, const char *revision)
{
    if (!revision)
        return revision_at(project, "The working tree", project.folder);
    const char *reason = NULL;
    const char *commit =
        child_first_line(project.folder,
                         WORDS("git", "rev-parse", "--verify", "--quiet", "--end-of-options",
                               format_text("%s^{commit}", revision)),
                         &reason);
    if (commit) {
        struct revision opened = revision_at(project,
                                             g_str_has_prefix(commit, revision)
                                                 ? format_text("%.12s", commit)
                                                 : format_text("%s (%.12s)", revision, commit),
                                             unpack(project, revision, commit));
        opened.commit = commit;
        return opened;
    }
    if (!(project.is_users ? g_file_test(revision, G_FILE_TEST_IS_DIR) : is_sendlab_tree(revision)))
        fail("'%s' is neither a commit that git knows in %s nor a folder with a copy of that "
             "tree; a shallow clone must fetch it first%s",
             revision, project.folder, reason);
    return revision_at(project, revision, revision);
}
