/* Regular expressions over bytes, in which ^ and $ match at each line. Results are interned. */
#pragma once

#include <glib.h>

/* The first group of each match. The caller frees the array. */
GPtrArray *find_all(const char *pattern, const char *text);
/* The first of those, or NULL. */
const char *find_first(const char *pattern, const char *text);
const char *replace_all(const char *pattern, const char *text, const char *literal);
/* The pattern that matches just this text. */
const char *pattern_of(const char *text);
