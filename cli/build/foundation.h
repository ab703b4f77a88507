/* Foundation and its tools, built from source for the paths that Debian's build does not take. */
#pragma once

#include "cli/model/subject.h"

/* Why nothing can be built, or NULL. */
const char *foundation_absence(void);
/* The folder of the subject's build; a peer's is the plain one, by the compiler of its path, and
 * must be asked for first. A missing or stale build is made, or without `may_build` is NULL. */
const char *foundation_for(const struct subject *subject, bool may_build);
