/* A back end in a file of the user's own. */
#ifndef SENDLAB_CLI_BUILD_USER_FILE_H
#define SENDLAB_CLI_BUILD_USER_FILE_H

#include "cli/model/subject.h"

/* Copies NAME.c, and NAME.S if that is beside it, to build/user/. Unless `within` is NULL, exits if
 * they or their local headers lie outside that folder. */
const struct backend *backend_from_file(const char *path, const char *within);

#endif
