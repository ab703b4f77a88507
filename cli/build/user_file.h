/* A back end in a file of the user's own. */
#pragma once

#include "cli/build/revision.h"
#include "cli/model/subject.h"

/* Copies NAME.c, and NAME.S if that is beside it, to build/user/. Exits if they read a file that
 * is not the revision's. */
const struct backend *backend_from_file(const char *path, const struct revision *revision);

/* A name that make takes. Things of one name from two places must not share what is built. */
const char *user_target(const char *name, const char *path);
/* Copies any other C file of the user's to build/user/TARGET with the suffix, and returns TARGET.
 */
const char *user_file_copy(const char *path, const char *suffix);

/* In reads.c, which asks the compiler what files a back end is made of. */

/* Sets the flags of the copy build/user/TARGET.c, so that it takes its headers from the revision
 * and is built again when one changes. Returns the digest of `own` and of what it reads. Exits if
 * it does not compile, or if it reads a file that the two sides of a gate would share. */
const char *user_file_settle(const char *target, const struct revision *revision, const char *own);

/* Exits if what has been built in a revision of sendlab's own tree read the working tree. */
void require_built_alone(const struct revision *revision);
