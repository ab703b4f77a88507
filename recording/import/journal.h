/* The reading end of a journal. */
#pragma once

#include "recording/format/trace.h"
#include "recording/recorders/journal_format.h"

struct recording {
    const struct journal *journal;
    size_t capacity; /* In bytes, with the header. */
    bool native;     /* Its sites are addresses. */
    const char *origin;
};

/* `*surprises` counts the distinct sends that the runtime answered otherwise than the trace's
 * classes would, which is the sign of a change that the recorder did not see. */
struct trace *trace_from_journal(const struct recording *recording, uint32_t *surprises,
                                 GError **error);
