/* A back end in a file of the user's own. */
#ifndef SENDLAB_CLI_BUILD_USER_FILE_H
#define SENDLAB_CLI_BUILD_USER_FILE_H

#include "cli/build/revision.h"
#include "cli/model/subject.h"

/* Copies NAME.c, and NAME.S if that is beside it, to build/user/. Exits if they read a file that
 * is not the revision's. */
const struct backend *backend_from_file(const char *path, const struct revision *revision);

#endif
