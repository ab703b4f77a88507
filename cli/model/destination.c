/* Putting a run's folder in place without ever losing anything else. */
#include "cli/model/destination.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/ledger.h"
#include "cli/base/output.h"
#include "cli/model/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The manifest is last, since it is what makes the others a run. */
static const char *const run_files[] = {"summary.csv", "samples.csv", "sets.jsonl", "manifest.json",
                                        NULL};

/* The first file under `inner`, which is "" or ends in a slash, that sendlab did not write. */
static const char *stranger_under(const char *folder, const char *inner, bool is_run)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) listing = g_dir_open(format_text("%s/%s", folder, inner), 0, &error);
    if (!listing && !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        fail("cannot use %s as a folder: %s", folder, error->message);
    const char *stranger = NULL;
    for (const char *each; listing && !stranger && (each = g_dir_read_name(listing));) {
        const char *name = format_text("%s%s", inner, each);
        struct stat status;
        if (g_str_has_prefix(each, ".sendlab.") ||
            lstat(format_text("%s/%s", folder, name), &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && !g_strv_contains(run_files, name))
            stranger = stranger_under(folder, format_text("%s/", name), is_run);
        else if (!(is_run && S_ISREG(status.st_mode) && g_strv_contains(run_files, name)))
            stranger = ledger_owns(folder, name) ? NULL : name;
    }
    return stranger;
}

static const char *stranger_in(const char *folder)
{
    g_autoptr(json_t) manifest = json_load_file(format_text("%s/manifest.json", folder), 0, NULL);
    return stranger_under(folder, "",
                          json_object_get(manifest, "format") && json_object_get(manifest, "kind"));
}

/* A mount point has no room beside it, nor has a folder in a read-only one. */
static bool is_fixed(const char *folder)
{
    const char *above = format_text("%s/..", folder);
    struct stat self, parent;
    return stat(folder, &self) == 0 && stat(above, &parent) == 0 &&
           (self.st_dev != parent.st_dev || access(above, W_OK) != 0);
}

static const struct destination *claimed;

static void remove_empty_journal(void)
{
    if (claimed && lseek(claimed->journal, 0, SEEK_END) == 0)
        unlink(claimed->journal_path);
}

/* Every name of one folder gives one journal. */
static const char *journal_path_of(const char *folder)
{
    const char *place = resolve_path(folder);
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
            fail("another sendlab is writing %s; wait for it, or choose another folder", folder);
        } else {
            fail_to_write(path, errno);
        }
    }
}

struct destination *destination_claim(const char *folder)
{
    const char *stranger = stranger_in(folder);
    if (stranger)
        fail("will not replace %s: it holds '%s', which is not as sendlab wrote it; choose another "
             "folder, or move that away",
             folder, stranger);
    if (access(folder, W_OK | X_OK) != 0 && errno != ENOENT)
        fail("cannot write in %s: %s", folder, g_strerror(errno));
    struct destination *destination = g_new0(struct destination, 1);
    destination->folder = folder;
    destination->journal_path = journal_path_of(folder);
    make_parent(destination->journal_path);
    destination->journal = lock_journal(destination->journal_path, folder);
    claimed = destination;
    atexit(remove_empty_journal);
    return destination;
}

/* The files are whole before any is moved, and no signal comes between the moves. */
static void replace_run(const char *folder, const struct results *results)
{
    const char *staged = stage_folder(format_text("%s/.sendlab", folder));
    results_write(results, staged);
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    ledger_clear(folder);
    for (const char *const *name = run_files; *name; name++) {
        const char *to = format_text("%s/%s", folder, *name);
        if (rename(format_text("%s/%s", staged, *name), to) == 0)
            continue;
        if (errno != ENOENT)
            fail_to_write(to, errno);
        unlink(to);
    }
    rmdir(staged);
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
            fail("cannot write in %s: %s", folder, g_strerror(errno));
        folder = elsewhere;
    }
    replace_run(folder, results);
    /* The lock stays until the command ends, for the report's sake. */
    if (ftruncate(destination->journal, 0) != 0)
        unlink(destination->journal_path);
    say_if_interrupted(NULL);
    return g_intern_string(folder);
}
