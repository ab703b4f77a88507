/* Finds, loads and saves the traces that a command is given. */
#include "cli/build/workloads.h"

#include "cli/base/command.h"
#include "cli/base/output.h"
#include "cli/build/workspace.h"
#include "recording/format/profile.h"

#include <string.h>

#define SHIPPED_PREFIX "trace-"

static char *locate(const char *argument)
{
    if (!g_file_test(argument, G_FILE_TEST_EXISTS) && g_str_has_prefix(argument, SHIPPED_PREFIX)) {
        const char *stem = argument + strlen(SHIPPED_PREFIX);
        g_autofree char *shipped = g_strdup_printf("%s/traces/%s.trace", tree_root(), stem);
        /* trace-ruby-rdoc is in the folder ruby. */
        if (!g_file_test(shipped, G_FILE_TEST_EXISTS) && strchr(stem, '-'))
            *strchr(strrchr(shipped, '/'), '-') = '/';
        if (g_file_test(shipped, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&shipped);
    }
    return g_strdup(argument);
}

struct trace *trace_from_argument(const char *argument)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = locate(argument);
    note_input(path);
    struct trace *trace = trace_load(path, &error);
    if (!trace)
        fail("%s", error->message);
    if (!trace_check_identities(trace, &error))
        fail("%s: %s", path, error->message);
    return trace;
}

struct saving {
    const struct trace *trace;
    enum trace_form form;
};

static void put_trace(FILE *stream, const void *context)
{
    const struct saving *saving = context;
    trace_write(saving->trace, saving->form, stream);
}

void trace_save(const struct trace *trace, enum trace_form form, const char *path)
{
    write_stream(path, put_trace, &(struct saving){trace, form});
}

void warn_if_unanswered(const struct trace *trace, const char *name)
{
    struct trace_profile profile;
    trace_profile_take(trace, &profile);
    const uint64_t unanswered = profile.unanswered[TRACE_SEND] + profile.unanswered[TRACE_SUPER];
    const uint64_t lookups = profile.parts[PROFILE_SENDS].lookups;
    if (2 * unanswered > lookups)
        notice("%s: %.0f%% of its sends find no method, and are replayed as queries. Unless the "
               "program's lookups failed too, define each method before it is sent",
               name, 100.0 * (double)unanswered / (double)lookups);
    trace_profile_clear(&profile);
}
