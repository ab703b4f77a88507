/* libFuzzer's entry. The seeds decide which reader it works on: text, zstd frames, or bare
 * payloads, which are framed here because no mutation would get past the checksum. */
#include "recording/format/payload.h"
#include "recording/format/profile.h"
#include "tests/trace/support.h"

#include <string.h>

/* A tiny frame can hold a sound trace that is too long to go through here. */
enum { MOST_EVENTS_TO_USE = 100000 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void use(const struct trace *trace)
{
    struct trace_profile profile;
    trace_profile_take(trace, &profile);
    trace_profile_clear(&profile);
    trace_check_identities(trace, NULL);
    if (!survives_text(trace))
        g_error("an accepted trace does not survive the text form");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const bool bare = size >= sizeof TRACE_MAGIC && !memcmp(bytes, TRACE_MAGIC, sizeof TRACE_MAGIC);
    g_autoptr(GBytes) file = bare ? framed(bytes, size, true) : g_bytes_new_static(bytes, size);
    g_autoptr(GError) error = NULL;
    struct trace *trace = parsed(file, &error);
    if (!trace == !error || (error && !g_utf8_validate(error->message, -1, NULL)))
        g_error("a reader must give either a trace or a readable error");
    if (trace && trace->event_count <= MOST_EVENTS_TO_USE)
        use(trace);
    trace_free(trace);
    return 0;
}
