/* Traces in memory, for the readers' tests and the fuzzers. */
#ifndef SENDLAB_TESTS_TRACE_SUPPORT_H
#define SENDLAB_TESTS_TRACE_SUPPORT_H

#include "recording/format/trace.h"

GBytes *written(const struct trace *trace, enum trace_form form);
struct trace *parsed(GBytes *file, GError **error);

/* A sound zstd frame around any bytes, which lets damage past the checksum. */
GBytes *framed(const void *payload, size_t size, bool with_checksum);

/* Whether the trace says the same after being written as text and read again. */
bool survives_text(const struct trace *trace);

#endif
