/* What an interpreter can use: a C probe in its own send, and no generated code. */
#pragma once

#include "cli/measure/search.h"

/* Each of the choices that it can use, in C and on the `inline` path. Exits with the cause if one
 * that was named cannot be. The caller frees the array. */
GArray *interpreter_choices(const GArray *choices);

/* Sets the `kind` of each struct tried, from what it declares and from how its memory grows. */
void find_kinds(const GPtrArray *list);
