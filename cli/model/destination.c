/* Putting a run's folder in place without ever losing anything else. */

#include "cli/base/command.h"
#include "cli/base/output.h"
#include "cli/model/folder.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a run and `sendlab report` write. */
static const char *const own_names[] = {
    "manifest.json", "summary.csv", "samples.csv", "report.html", "plots", "tables", NULL};

/* The name of something in the folder that is not part of a run, or NULL. */
static const char *stranger_in(const char *folder)
{
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        return NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        fail(STATUS_BAD_INPUT, "cannot use %s as a folder: %s", folder, g_strerror(errno));
    g_autofree char *manifest_path = g_build_filename(folder, "manifest.json", NULL);
    g_autoptr(json_t) manifest = json_load_file(manifest_path, 0, NULL);
    const bool is_run = json_object_get(manifest, "format") && json_object_get(manifest, "kind");
    for (const char *name; (name = g_dir_read_name(listing));)
        if (!(is_run && g_strv_contains(own_names, name)) && !g_str_has_prefix(name, ".sendlab."))
            return g_intern_string(name);
    return NULL;
}

/* A mount point cannot be renamed, nor a folder in a read-only one, and renaming the current folder
 * would strand the user's shell. */
static bool must_stay(const char *folder)
{
    g_autofree char *above = g_build_filename(folder, "..", NULL);
    struct stat self;
    struct stat parent;
    struct stat current;
    if (stat(folder, &self) != 0 || stat(above, &parent) != 0 || stat(".", &current) != 0)
        return false;
    return self.st_dev != parent.st_dev || access(above, W_OK) != 0 ||
           (self.st_dev == current.st_dev && self.st_ino == current.st_ino);
}

static const char *stage_for(const char *folder)
{
    g_autofree char *inside = g_build_filename(folder, ".sendlab", NULL);
    return stage_folder(must_stay(folder) ? inside : folder);
}

void check_destination(const char *folder)
{
    const char *stranger = stranger_in(folder);
    if (stranger)
        fail(STATUS_BAD_INPUT,
             "will not replace %s: it holds '%s', which is not part of a run; choose another "
             "folder, or move that away",
             folder, stranger);
    rmdir(stage_for(folder));
}

static void move_contents(const char *staged, const char *folder)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    for (const char *const *name = own_names; *name; name++) {
        g_autofree char *from = g_build_filename(staged, *name, NULL);
        g_autofree char *to = g_build_filename(folder, *name, NULL);
        remove_tree(to);
        if (rename(from, to) != 0 && errno != ENOENT)
            fail(STATUS_BAD_INPUT, "cannot write %s: %s", to, g_strerror(errno));
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}

const char *publish_results(const struct results *results, const char *folder)
{
    /* A file saved there during the run must cost neither itself nor the measurements. */
    g_autofree char *elsewhere = NULL;
    if (stranger_in(folder)) {
        elsewhere = g_build_filename(folder, "run-XXXXXX", NULL);
        notice("%s now holds '%s', so it is not replaced", folder, stranger_in(folder));
        if (!g_mkdtemp_full(elsewhere, 0777))
            fail(STATUS_BAD_INPUT, "cannot write in %s: %s", folder, g_strerror(errno));
        folder = elsewhere;
    }
    const char *staged = stage_for(folder);
    results_write(results, staged);
    if (must_stay(folder))
        move_contents(staged, folder);
    else
        publish_folder(staged, folder);
    return g_intern_string(folder);
}
