/* How the readers refuse their input. */
#ifndef RECORDING_FORMAT_ERROR_H
#define RECORDING_FORMAT_ERROR_H

#include "recording/format/trace.h"

/* Sets the error and is false, so that a check can end with `return TRACE_REFUSE(...)`. */
#define TRACE_REFUSE(error, ...) (g_set_error(error, TRACE_ERROR, 0, __VA_ARGS__), false)

static inline bool trace_within_limit(uint64_t count, uint32_t limit, const char *what,
                                      GError **error)
{
    return count <= limit || TRACE_REFUSE(error, "more than the limit of %u %s", limit, what);
}

#endif
