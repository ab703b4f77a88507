/* What an interpreter can use: a C probe in its own send, and no generated code. */
#pragma once

#include "cli/build/subjects.h"

/* Each of the choices that it can use, in C and on the `inline` path. Exits with the cause if one
 * that was named cannot be. The caller frees the array. */
GArray *interpreter_choices(const GArray *choices);

/* The kind of each subject, such as "site cache", from what it declares and from how its memory
 * grows. The names are interned, and the caller frees the array. */
GPtrArray *kinds_of(const GPtrArray *subjects);
