/* Keeping outputs apart from inputs, and writing a file whole. */
#include "cli/base/output.h"

#include "cli/base/command.h"
#include "cli/base/format.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* From a file's identity to the path by which it was first named. */
static GData *inputs, *outputs;

const char *resolve_path(const char *path)
{
    char *real = realpath(path, NULL);
    if (real || errno != ENOENT || !*path || g_str_equal(path, "."))
        return interned(real ? real : g_canonicalize_filename(path, NULL));
    g_autofree char *bare = g_strdup(path);
    while (g_str_has_suffix(bare, "/"))
        bare[strlen(bare) - 1] = '\0';
    const char *folder = resolve_path(interned(g_path_get_dirname(bare)));
    g_autofree char *name = g_path_get_basename(bare), *target = g_file_read_link(bare, NULL);
    if (target)
        return resolve_path(*target == '/' ? target : format_text("%s/%s", folder, target));
    return interned(g_canonicalize_filename(name, folder));
}

bool is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return g_str_has_prefix(path, folder) && (length == 1 || !path[length] || path[length] == '/');
}

bool is_adrift(const char *path)
{
    g_autofree char *folder = realpath(".", NULL);
    return !folder && errno == ENOENT && !g_path_is_absolute(path);
}

void make_parent(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        fail("cannot make the folder %s: %s", parent, g_strerror(errno));
}

/* The same for every name of a file. Nothing is lost by sharing a pipe or a terminal: NULL. */
static const char *identity_of(const char *path)
{
    const char *place = resolve_path(path);
    struct stat status;
    if (stat(path, &status) != 0 && stat(place, &status) != 0)
        return place;
    return S_ISREG(status.st_mode)
               ? format_text("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : NULL;
}

/* A descriptor that the command inherited for writing to this file, or -1. */
static int inherited_descriptor(const struct stat *file)
{
    g_autoptr(GDir) listing = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        const int descriptor = (int)strtol(name, NULL, 10);
        struct stat status;
        if (fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino && fcntl(descriptor, F_GETFD) == 0 &&
            (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return descriptor;
    }
    return -1;
}

void fail_to_write(const char *path, int cause)
{
    fail("cannot write %s: %s", path, g_strerror(cause));
}

static void refuse_overlap(const char *output, const char *input)
{
    if (output && input)
        fail("will not write %s: it is the input %s", output, input);
}

bool is_input(const char *path)
{
    const char *identity = identity_of(path);
    return identity && g_datalist_get_data(&inputs, identity);
}

void note_input(const char *path)
{
    const char *identity = identity_of(path);
    if (!identity)
        return;
    refuse_overlap(g_datalist_get_data(&outputs, identity), path);
    g_datalist_set_data(&inputs, identity, (void *)g_intern_string(path));
}

static void require_room_beside(const char *path)
{
    g_autofree char *folder = g_strdup(resolve_path(path));
    do
        *strrchr(folder, '/') = '\0';
    while (*folder && access(folder, F_OK) != 0);
    if (access(format_text("%s/.", folder), W_OK | X_OK) != 0)
        fail_to_write(path, errno);
}

void claim_output(const char *path)
{
    if (!path)
        return;
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!exists && (errno != ENOENT || !*path))
        fail_to_write(path, errno);
    if (is_adrift(path))
        fail("cannot write %s: the current folder has been deleted", path);
    const char *place = resolve_path(path);
    if (g_file_test(place, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, "/"))
        fail_to_write(path, EISDIR);
    const char *identity = identity_of(path);
    refuse_overlap(path, identity ? g_datalist_get_data(&inputs, identity) : NULL);
    if (exists && inherited_descriptor(&status) < 0 && access(path, W_OK) != 0)
        fail_to_write(path, errno);
    if (!identity)
        return;
    if (!exists || inherited_descriptor(&status) < 0) {
        const char *other = g_datalist_get_data(&outputs, identity);
        if (other)
            fail("the outputs %s and %s are one file", other, path);
        require_room_beside(path);
    }
    g_datalist_set_data(&outputs, identity, (void *)g_intern_string(path));
}

void write_stream(const char *path, void (*fill)(FILE *stream, const void *context),
                  const void *context)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    const char *place = resolve_path(path);
    char *staged = NULL;
    int descriptor = exists ? inherited_descriptor(&status) : -1;
    fflush(stdout);
    if (descriptor >= 0) {
        descriptor = dup(descriptor);
    } else if (exists && !S_ISREG(status.st_mode)) {
        descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    } else {
        make_parent(place);
        g_autofree char *folder = g_path_get_dirname(place);
        staged = g_build_filename(folder, ".sendlab.partial-XXXXXX", NULL);
        descriptor = g_mkstemp_full(staged, O_WRONLY | O_CLOEXEC, 0666);
        remove_at_end(staged);
        if (exists && descriptor >= 0)
            fchmod(descriptor, status.st_mode & ACCESSPERMS);
    }
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (!stream)
        fail_to_write(path, errno);
    /* Past the limit on a file's size, a write then fails with a cause that can be reported. */
    const sighandler_t before = signal(SIGXFSZ, SIG_IGN);
    fill(stream, context);
    if (fflush(stream) != 0 || ferror(stream) || (staged && exists && fsync(descriptor) != 0) ||
        fclose(stream) != 0 || (staged && rename(staged, place) != 0))
        fail_to_write(path, errno);
    signal(SIGXFSZ, before);
}

static void put_text(FILE *stream, const void *context)
{
    const GString *text = context;
    fwrite(text->str, 1, text->len, stream);
}

void write_file(const char *path, const char *contents, ssize_t length)
{
    write_stream(
        path, put_text,
        &(GString){.str = (char *)contents, .len = length < 0 ? strlen(contents) : (size_t)length});
}
