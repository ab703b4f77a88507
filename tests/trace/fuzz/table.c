/* libFuzzer's entry for tables of calls. The reader exits on bad input, so `exit` comes back here
 * instead, and leaks are not looked for. */
#include "cli/base/command.h"
#include "cli/base/output.h"
#include "cli/model/call_sheet.h"
#include "recording/format/profile.h"
#include "tests/trace/support.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static jmp_buf refused;

/* The build gives `exit` this name. */
void come_back(int status)
{
    g_assert(status == STATUS_BAD_INPUT);
    longjmp(refused, 1);
}

void notice(const char *format G_GNUC_UNUSED, ...) {}

void note_input(const char *path G_GNUC_UNUSED) {}

static void use(struct trace *trace)
{
    struct trace_profile profile;
    trace_profile_take(trace, &profile);
    if (profile.unanswered[TRACE_SUPER] || !trace_check_identities(trace, NULL))
        g_error("an imported trace contradicts itself");
    if (!survives_text(trace))
        g_error("an imported trace does not survive the text form");
    trace_profile_clear(&profile);
    trace_free(trace);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const int file = memfd_create("table", 0);
    g_assert(write(file, bytes, size) == (ssize_t)size);
    char path[32];
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    /* A refusal leaves the reader's descriptor open, and that is the lowest free one. */
    const int readers = dup(file);
    close(readers);
    if (!setjmp(refused))
        use(call_sheet_read(path, NULL));
    else
        close(readers);
    close(file);
    return 0;
}
