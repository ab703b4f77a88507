/* The reader and the writer of each form. A writer leaves write errors in the stream. */
#ifndef RECORDING_FORMAT_FORMS_H
#define RECORDING_FORMAT_FORMS_H

#include "recording/format/trace.h"

#include <stdio.h>

bool trace_looks_binary(const void *bytes, size_t size);
struct trace *trace_read_binary(const void *bytes, size_t size, GError **error);
void trace_write_binary(const struct trace *trace, FILE *stream);

struct trace *trace_read_text(const char *text, size_t size, GError **error);
void trace_write_text(const struct trace *trace, FILE *stream);

#endif
