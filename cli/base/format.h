/* Texts, and numbers as a reader wants them. Results are interned, so nobody frees them. */
#pragma once

#include "cli/base/estimate.h"

#include <glib.h>
#include <stdbool.h>

const char *format_text(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Frees a string that was allocated, or takes NULL for "". */
const char *interned(char *text);
/* Valid UTF-8, with a space for each control character. */
const char *on_one_line(const char *text);

/* About three significant digits, never with an exponent. */
const char *format_number(double value);
const char *format_bytes(double bytes);

/* "[1.02, 1.05]", or nothing where there is no interval. */
const char *format_interval(struct estimate estimate);
/* "a, b and 3 more" */
const char *format_names(const GPtrArray *names, unsigned most);
