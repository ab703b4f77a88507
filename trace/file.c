/* Traces as files: telling the two forms apart, and replacing a file whole. */
#include "trace/error.h"
#include "trace/forms.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

struct trace *trace_parse(const void *bytes, size_t size, GError **error)
{
    if (!size) {
        g_set_error(error, TRACE_ERROR, 0, "not a trace: the file is empty");
        return NULL;
    }
    return trace_looks_binary(bytes, size) ? trace_read_binary(bytes, size, error)
                                           : trace_read_text(bytes, size, error);
}

static bool check_regular(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return TRACE_REFUSE(error, "%s", g_strerror(errno));
    return S_ISREG(status.st_mode) || TRACE_REFUSE(error, "not a regular file");
}

struct trace *trace_load(const char *path, GError **error)
{
    g_autoptr(GMappedFile) file =
        check_regular(path, error) ? g_mapped_file_new(path, FALSE, error) : NULL;
    struct trace *trace =
        file ? trace_parse(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), error)
             : NULL;
    if (!trace)
        g_prefix_error(error, "%s: ", path);
    return trace;
}

static bool write_and_close(const struct trace *trace, enum trace_form form, int descriptor)
{
    FILE *stream = fdopen(descriptor, "w");
    if (!stream) {
        close(descriptor);
        return false;
    }
    /* Past the limit on a file's size, a write then fails with a cause that can be reported. */
    const sighandler_t before = signal(SIGXFSZ, SIG_IGN);
    (form == TRACE_TEXT ? trace_write_text : trace_write_binary)(trace, stream);
    const bool written = !ferror(stream), closed = fclose(stream) == 0;
    signal(SIGXFSZ, before);
    return written && closed;
}

bool trace_check_destination(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return TRACE_REFUSE(error, "cannot write %s: not a regular file", path);
    return g_access(folder, W_OK | X_OK) == 0 ||
           TRACE_REFUSE(error, "cannot write %s: %s", path, g_strerror(errno));
}

/* Streamed, because a trace's text is many times the size of the trace. */
bool trace_save(const struct trace *trace, enum trace_form form, const char *path, GError **error)
{
    if (!trace_check_destination(path, error))
        return false;
    g_autofree char *staging = g_strconcat(path, ".XXXXXX", NULL);
    const int descriptor = g_mkstemp_full(staging, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor >= 0 && write_and_close(trace, form, descriptor) && !g_rename(staging, path))
        return true;
    const int cause = errno;
    if (descriptor >= 0)
        g_unlink(staging);
    return TRACE_REFUSE(error, "cannot write %s: %s", path, g_strerror(cause));
}
