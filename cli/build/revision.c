/* Where each side of a gate is kept. Git is only read, so the index and the working tree stay. */
#include "cli/build/revision.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/workspace.h"

#include <stdio.h>
#include <unistd.h>

static bool is_tree(const char *folder)
{
    return g_file_test(format_text("%s/mk/gate.mk", folder), G_FILE_TEST_IS_REGULAR);
}

static const char *unpack(const char *revision, const char *commit)
{
    const char *root = format_text("%s/build/gate/%s", workspace_root(), commit);
    if (is_tree(root))
        return root;
    const char *staged = stage_folder(root);
    const char *archive = format_text("%s/.archive", staged);
    if (child_run(&(struct child){
            .arguments = WORDS("git", "archive", "--format=tar", "--output", archive, commit),
            .folder = tree_root()}) != 0 ||
        child_run(
            &(struct child){.arguments = WORDS("tar", "-xmf", ".archive"), .folder = staged}) != 0)
        fail(STATUS_BAD_INPUT, "cannot unpack %s into %s", revision, staged);
    unlink(archive);
    if (!is_tree(staged))
        fail(STATUS_BAD_INPUT, "%s has no mk/gate.mk, so it is older than the gate", revision);
    /* Another gate may have got there first. */
    if (rename(staged, root) != 0 && !is_tree(root))
        publish_folder(staged, root);
    return root;
}

struct revision revision_open(const char *revision)
{
    if (!revision)
        return (struct revision){.name = "The working tree", .root = workspace_root()};
    g_autofree char *commit = child_first_line(
        tree_root(), WORDS("git", "rev-parse", "--verify", "--quiet", "--end-of-options",
                           format_text("%s^{commit}", revision)));
    if (commit)
        return (struct revision){.name = g_str_has_prefix(commit, revision)
                                             ? format_text("%.12s", commit)
                                             : format_text("%s (%.12s)", revision, commit),
                                 .root = unpack(revision, commit)};
    if (!is_tree(revision))
        fail(STATUS_BAD_INPUT,
             "'%s' is neither a commit that git knows in %s nor a folder with a sendlab tree; a "
             "shallow clone must fetch it first",
             revision, tree_root());
    return (struct revision){.name = revision, .root = g_canonicalize_filename(revision, NULL)};
}
