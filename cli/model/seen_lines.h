/* The lines that a log had lately. Programs repeat themselves, so most need not be parsed again. */
#pragma once

#include "recording/import/calls.h"

struct seen_lines;

struct seen_lines *seen_lines_new(void);
void seen_lines_free(struct seen_lines *seen);

/* Where the line's receipt is kept until the next call. It is zeros for a line that is new. */
struct call_receipt *seen_lines_receipt(struct seen_lines *seen, const char *line, size_t length);
