/* Output that appears whole or not at all. A failure exits with status 2 and names the path. */
#ifndef SENDLAB_CLI_OUTPUT_H
#define SENDLAB_CLI_OUTPUT_H

#include <stdbool.h>
#include <sys/types.h>

/* Makes the parent folders too. `length` is -1 for a string. */
void write_file(const char *path, const char *contents, ssize_t length);

/* A new, empty folder beside `destination`, or in the temporary folder if that is NULL. It is
 * removed when the command exits or is interrupted, unless it has been published. */
const char *stage_folder(const char *destination);
/* Puts it in place in one step, and removes what was there: check that first. */
void publish_folder(const char *staged, const char *destination);

/* For a signal that ends the command once a folder has been staged. NULL says nothing. */
void say_if_interrupted(const char *message);

/* The absolute path, through symbolic links if it exists. The caller frees it. */
char *resolve_path(const char *path);
/* Whether a resolved path is the folder, or lies in it. */
bool is_within(const char *path, const char *folder);
void remove_tree(const char *path);

#endif
