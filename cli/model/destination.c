/* Putting a run's folder in place without ever losing anything else. */

#include "cli/model/destination.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/model/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a run and `sendlab report` write. */
static const char *const own_names[] = {"manifest.json", "summary.csv", "samples.csv", "sets.jsonl",
                                        "report.html",   "plots",       "tables",      NULL};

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

/* A mount point cannot be renamed, nor a folder in a read-only one. */
static bool is_fixed(const char *folder)
{
    const char *above = format_text("%s/..", folder);
    struct stat self, parent;
    return stat(folder, &self) == 0 && stat(above, &parent) == 0 &&
           (self.st_dev != parent.st_dev || access(above, W_OK) != 0);
}

/* Renaming the current folder would strand the user's shell. */
static bool must_stay(const char *folder)
{
    struct stat self, current;
    return is_fixed(folder) || (stat(folder, &self) == 0 && stat(".", &current) == 0 &&
                                self.st_dev == current.st_dev && self.st_ino == current.st_ino);
}

static const char *stage_for(const char *folder)
{
    g_autofree char *inside = g_build_filename(folder, ".sendlab", NULL);
    return stage_folder(must_stay(folder) ? inside : folder);
}

static const struct destination *claimed;

static off_t journal_size(const struct destination *destination)
{
    return lseek(destination->journal, 0, SEEK_END);
}

static void remove_empty_journal(void)
{
    if (claimed && journal_size(claimed) == 0)
        unlink(claimed->journal_path);
}

/* Every name of one folder gives one journal. A folder that cannot be replaced holds its own. */
static const char *journal_path_of(const char *folder)
{
    g_autofree char *place = resolve_path(folder);
    g_autofree char *parent = g_path_get_dirname(place), *name = g_path_get_basename(place);
    return is_fixed(folder) ? format_text("%s/.sendlab.unfinished", place)
                            : format_text("%s/.%s.unfinished", parent, name);
}

/* The last holder removes the file, perhaps between our opening and locking it. */
static int lock_journal(const char *path, const char *folder)
{
    for (;;) {
        const int journal = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
        struct stat status;
        if (journal >= 0 && flock(journal, LOCK_EX | LOCK_NB) == 0 &&
            fstat(journal, &status) == 0) {
            if (status.st_nlink)
                return journal;
            close(journal);
        } else if (errno == EWOULDBLOCK) {
            fail(STATUS_BAD_INPUT,
                 "another sendlab is writing %s; wait for it, or choose another folder", folder);
        } else {
            fail(STATUS_BAD_INPUT, "cannot write %s: %s", path, g_strerror(errno));
        }
    }
}

struct destination *destination_claim(const char *folder)
{
    const char *stranger = stranger_in(folder);
    if (stranger)
        fail(STATUS_BAD_INPUT,
             "will not replace %s: it holds '%s', which is not part of a run; choose another "
             "folder, or move that away",
             folder, stranger);
    rmdir(stage_for(folder));
    struct destination *destination = g_new0(struct destination, 1);
    destination->folder = folder;
    destination->journal_path = journal_path_of(folder);
    destination->journal = lock_journal(destination->journal_path, folder);
    claimed = destination;
    atexit(remove_empty_journal);
    return destination;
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

const char *destination_publish(const struct destination *destination,
                                const struct results *results)
{
    const char *folder = destination->folder;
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
    /* The lock stays until the command ends, for the report's sake. */
    if (ftruncate(destination->journal, 0) != 0)
        unlink(destination->journal_path);
    say_if_interrupted(NULL);
    return g_intern_string(folder);
}
