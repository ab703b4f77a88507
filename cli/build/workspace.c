/* Finding the tree, copying an installed one, and running make in it. */
#include "cli/build/workspace.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char executable[] = "/proc/self/exe";

bool holds(const char *folder, const char *name)
{
    return g_file_test(format_text("%s/%s", folder, name), G_FILE_TEST_EXISTS);
}

const char *text_in(const char *path)
{
    g_autofree char *text = NULL;
    return g_intern_string(g_file_get_contents(path, &text, NULL, NULL) ? text : "");
}

const char *digest_of(const char *text)
{
    return interned(g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1));
}

const char *tree_root(void)
{
    static char *root;
    if (root)
        return root;
    root = g_file_read_link(executable, NULL);
    while (root && !(holds(root, "Makefile") && holds(root, "include/sendlab/backend.h"))) {
        g_autofree char *below = root;
        root = g_str_equal(below, "/") ? NULL : g_path_get_dirname(below);
    }
    if (!root)
        fail("this executable has been moved out of its tree; link to it "
             "instead, or use 'make install'");
    return root;
}

/* Each installation, and each upgrade of one, gets a copy of its own. */
static const char *cached_copy_path(void)
{
    struct stat status = {0};
    stat(executable, &status);
    const char *identity =
        format_text("%s %jd %jd", tree_root(), (intmax_t)status.st_mtime, (intmax_t)status.st_size);
    return format_text("%s/sendlab/%s-%.12s", g_get_user_cache_dir(), SENDLAB_VERSION,
                       digest_of(identity));
}

/* Times are kept, so that what was built already stays up to date. */
static void copy_tree(const char *copy)
{
    notice("making a workspace in %s", copy);
    const char *staged = stage_folder(copy);
    g_autofree char *contents = g_strconcat(tree_root(), "/.", NULL);
    if (child_run(&(struct child){.arguments = WORDS("cp", "-RP", "--preserve=timestamps", "--",
                                                     contents, staged)}) != 0 ||
        child_run(&(struct child){.arguments = WORDS("chmod", "-R", "u+w", "--", staged)}) != 0)
        fail("cannot copy %s; set XDG_CACHE_HOME to a folder with room", tree_root());
    /* Another sendlab may have got there first. */
    if (rename(staged, copy) != 0 && !holds(copy, "Makefile"))
        fail("cannot make %s: %s", copy, g_strerror(errno));
}

const char *workspace_root(void)
{
    static const char *root;
    if (root)
        return root;
    const bool is_writable = access(format_text("%s/build", tree_root()), W_OK) == 0;
    root = is_writable && !holds(tree_root(), "installed") ? tree_root() : cached_copy_path();
    if (!holds(root, "Makefile"))
        copy_tree(root);
    return root;
}

/* A tree without a repository of its own may lie inside somebody else's, so git is not asked. If it
 * was installed from one, the commit is in the file `installed`. */
const char *tree_commit(const char *root)
{
    const char *const *describe =
        WORDS("git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*");
    const char *commit = holds(root, ".git") ? child_first_line(root, describe, NULL)
                                             : text_in(format_text("%s/installed", root));
    return interned(g_strchomp(g_utf8_make_valid(commit ? commit : "", -1)));
}

GPtrArray *stems_in_folder(const char *folder, const char *suffix)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GPtrArray *stems = g_ptr_array_new_with_free_func(g_free);
    for (const char *file; listing && (file = g_dir_read_name(listing));)
        if (file[0] != '.' && g_str_has_suffix(file, suffix))
            g_ptr_array_add(stems, g_strndup(file, strlen(file) - strlen(suffix)));
    g_ptr_array_sort(stems, compare_names);
    return stems;
}

void write_source(const char *path, const char *text)
{
    g_autofree char *present = NULL;
    if (!g_file_get_contents(path, &present, NULL, NULL) || !g_str_equal(present, text))
        write_file(path, text, -1);
}

/* Another sendlab may be using a link that is right. */
void write_link(const char *path, const char *target)
{
    make_parent(path);
    if (symlink(target, path) == 0)
        return;
    g_autofree char *present = g_file_read_link(path, NULL);
    if (g_strcmp0(present, target) != 0 && (unlink(path), symlink(target, path)) != 0)
        fail_to_write(path, errno);
}

static int run_make(const char *root, const char *mode, const char *const *goals, char **output,
                    char **log)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "make", mode, NULL);
    g_strv_builder_addv(builder, (const char **)goals);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    /* A make that started us has a job server that this one cannot reach. */
    return child_run(&(struct child){.arguments = (const char *const *)arguments,
                                     .environment = WORDS("MAKEFLAGS", "MFLAGS", "MAKELEVEL"),
                                     .folder = root,
                                     .output = output,
                                     .errors = log});
}

int hold_lock(const char *path, const char *awaited)
{
    make_parent(path);
    const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock >= 0 && awaited && flock(lock, LOCK_EX | LOCK_NB) != 0)
        notice("waiting for %s to finish", awaited);
    if (lock < 0 || flock(lock, LOCK_EX) != 0)
        fail("cannot lock %s: %s", path, g_strerror(errno));
    return lock;
}

/* Without make's own lines: the steps it took, and which recipe failed. */
static void print_complaints(const char *log)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?:  [A-Z+]+ +build/\\S+|make: \\*\\*\\* (?:\\[|Waiting).*)\n", log,
                             G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    for (char **part = parts; *part; part++)
        fputs(*part, stderr);
}

bool tree_try_build(const char *root, const char *const *goals)
{
    const bool is_watched = isatty(STDERR_FILENO);
    const int lock = hold_lock(format_text("%s/build/lock", root),
                               is_watched ? "another sendlab's build" : NULL);
    g_autofree char *asked = NULL, *doubts = NULL, *made = NULL, *log = NULL;
    bool is_built = run_make(root, "--question", goals, &asked, &doubts) == 0;
    if (!is_built) {
        fputs(is_watched ? "\r\033[KBuilding..." : "", stderr);
        is_built = run_make(root, "--silent", goals, &made, &log) == 0;
        fputs(is_watched ? "\r\033[K" : "", stderr);
    }
    close(lock);
    if (!is_built)
        print_complaints(log);
    return is_built;
}

void tree_build(const char *root, const char *const *goals)
{
    if (!tree_try_build(root, goals))
        fail("the build failed, in %s", root);
}

void workspace_build(const char *const *goals)
{
    tree_build(workspace_root(), goals);
}

char *workspace_ask(const char *goal)
{
    char *output = NULL;
    g_autofree char *log = NULL;
    if (run_make(workspace_root(), "--silent", WORDS("FLAVOR=", goal), &output, &log) != 0)
        fail("the build failed, in %s\n%s", workspace_root(), g_strchomp(log));
    return output;
}
