/* The files that a user's back end is made of, as the compiler finds them. */
#ifndef SENDLAB_CLI_BUILD_READS_H
#define SENDLAB_CLI_BUILD_READS_H

#include "cli/build/revision.h"

#include <glib.h>

/* Sets the flags of the copy build/user/TARGET.c, so that it takes its headers from the revision
 * and is built again when one changes. Adds what it reads to the checksum. Exits if it does not
 * compile, or if it reads a file that the two sides of a gate would share. */
void user_file_settle(const char *target, const struct revision *revision, GChecksum *checksum);

/* Exits if what has been built in a revision of sendlab's own tree read the working tree. */
void require_built_alone(const struct revision *revision);

#endif
