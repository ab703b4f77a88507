/* Where each side of a gate is kept. Git is only read, so the index and the working tree stay. */
#include "cli/build/revision.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/workspace.h"

#include <stdio.h>
#include <unistd.h>

bool is_sendlab_tree(const char *folder)
{
    return g_file_test(format_text("%s/mk/gate.mk", folder), G_FILE_TEST_IS_REGULAR) &&
           g_file_test(format_text("%s/include/sendlab/backend.h", folder), G_FILE_TEST_IS_REGULAR);
}

struct project project_here(void)
{
    g_autofree char *here = resolve_path(".");
    g_autofree char *top = child_first_line(NULL, WORDS("git", "rev-parse", "--show-toplevel"));
    if (is_within(here, tree_root()) && (!top || is_within(tree_root(), top)))
        return (struct project){tree_root(), false};
    if (!top)
        fail(STATUS_BAD_INPUT,
             "git finds no repository at %s; run the gate in the one that it is to judge", here);
    if (is_sendlab_tree(top))
        fail(STATUS_BAD_INPUT, "%s is another copy of sendlab than %s; judge it with 'make gate'",
             top, tree_root());
    return (struct project){g_intern_string(top), true};
}

/* Through an index of its own, since an archive leaves out whatever is marked export-ignore. */
static const char *unpack(struct project project, const char *revision, const char *commit)
{
    const char *folder = format_text("%s/build/gate/%s%s", workspace_root(),
                                     project.is_users ? "user-" : "", commit);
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
            fail(STATUS_BAD_INPUT, "cannot unpack %s into %s", revision, staged);
    unlink(index);
    if (!project.is_users && !is_sendlab_tree(staged))
        fail(STATUS_BAD_INPUT, "%s has no mk/gate.mk, so it is older than the gate", revision);
    /* Another gate may have got there first. */
    if (rename(staged, folder) != 0 && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        fail(STATUS_BAD_INPUT, "cannot unpack %s into %s", revision, folder);
    return folder;
}

static struct revision revision_at(struct project project, const char *name, const char *folder)
{
    g_autofree char *resolved = resolve_path(folder);
    const char *files = g_intern_string(resolved);
    const bool is_workspace = project.is_users || g_str_equal(files, tree_root());
    return (struct revision){name, is_workspace ? workspace_root() : files, files,
                             project.is_users};
}

struct revision revision_open(struct project project, const char *revision)
{
    if (!revision)
        return revision_at(project, "The working tree", project.folder);
    g_autofree char *commit = child_first_line(
        project.folder, WORDS("git", "rev-parse", "--verify", "--quiet", "--end-of-options",
                              format_text("%s^{commit}", revision)));
    if (commit)
        return revision_at(project,
                           g_str_has_prefix(commit, revision)
                               ? format_text("%.12s", commit)
                               : format_text("%s (%.12s)", revision, commit),
                           unpack(project, revision, commit));
    if (!(project.is_users ? g_file_test(revision, G_FILE_TEST_IS_DIR) : is_sendlab_tree(revision)))
        fail(STATUS_BAD_INPUT,
             "'%s' is neither a commit that git knows in %s nor a folder with a copy of that "
             "tree; a shallow clone must fetch it first",
             revision, project.folder);
    return revision_at(project, revision, revision);
}
