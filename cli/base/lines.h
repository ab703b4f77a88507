/* Text of any length, a line at a time. */
#pragma once

#include <glib.h>

enum { MOST_LINE_BYTES = 1 << 20 };

/* What messages call a path, where - is standard input. */
const char *input_name(const char *path);

/* Calls `visit` with each line and its ending, if it has one, but without a byte-order mark. The
 * input may be compressed with zstd or gzip. Unless it is whole and UTF-8, this exits with status 2
 * and the cause. */
void lines_read(const char *path,
                void (*visit)(const char *line, size_t length, size_t number, void *context),
                void *context);
