/* The reading end of a journal. */
#ifndef SENDLAB_TRACE_JOURNAL_H
#define SENDLAB_TRACE_JOURNAL_H

#include "trace/journal_format.h"
#include "trace/trace.h"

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

#endif
