/* Traces as files: telling the two forms apart. */
#include "recording/format/payload.h"

#include <errno.h>
#include <glib/gstdio.h>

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

void trace_write(const struct trace *trace, enum trace_form form, FILE *stream)
{
    (form == TRACE_TEXT ? trace_write_text : trace_write_binary)(trace, stream);
}
