/* The lines that a log had lately. Programs repeat themselves, so most need not be parsed again. */
#pragma once

#include "recording/import/calls.h"

/* The caller frees them. */
struct seen_line *seen_lines_new(void);

/* Where the line's receipt is kept until the next call, or NULL if the line is too long. It is
 * zeros for a line that is new. */
struct call_receipt *seen_lines_receipt(struct seen_line *seen, const char *line, size_t length);
