/* Where each side of a gate is kept. Git is only read, so the index and the working tree stay. */
#include "cli/gate/side.h"

#include "cli/base/child.h"
#include "cli/base/format.h"
#include "cli/base/output.h"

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

struct side side_open(const char *revision)
{
    if (!revision)
        return (struct side){.name = "The working tree", .root = workspace_root()};
    g_autofree char *commit = child_first_line(
        tree_root(), WORDS("git", "rev-parse", "--verify", "--quiet", "--end-of-options",
                           format_text("%s^{commit}", revision)));
    if (commit)
        return (struct side){.name = g_str_has_prefix(commit, revision)
                                         ? format_text("%.12s", commit)
                                         : format_text("%s (%.12s)", revision, commit),
                             .root = unpack(revision, commit)};
    if (!is_tree(revision))
        fail(STATUS_BAD_INPUT,
             "'%s' is neither a commit that git knows in %s nor a folder with a sendlab tree; a "
             "shallow clone must fetch it first",
             revision, tree_root());
    return (struct side){.name = revision, .root = g_canonicalize_filename(revision, NULL)};
}

const char *baseline_name(const char *root)
{
    const json_t *catalogue = catalogue_of(root);
    g_autofree char *name =
        g_strdup_printf("%s-%s", json_text(json_object_get(catalogue, "machine"), "architecture"),
                        json_text(json_object_get(catalogue, "build"), "compiler"));
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._", '-');
    return format_text("baselines/%s", name);
}

/* It holds no date, commit or CPU, so a refresh changes only what the code changed. */
void baseline_write(struct side *side, const struct settings *settings, const char *folder)
{
    json_t *manifest = side->results->manifest;
    json_object_set_new(manifest, "kind", json_string("baseline"));
    json_object_set_new(manifest, "accepted", acceptances_in(settings->file));
    json_object_del(json_object_get(manifest, "machine"), "cpu");
    const char *staged = stage_folder(folder);
    results_write(side->results, staged);
    unlink(format_text("%s/samples.csv", staged));
    publish_folder(staged, folder);
}
