/* Finding back ends by name, and building their libraries. */
#ifndef SENDLAB_CLI_BUILD_BACKENDS_H
#define SENDLAB_CLI_BUILD_BACKENDS_H

#include "cli/model/subject.h"

#include <glib.h>

/* The floor, the back ends and twins of a tree, and the peers, present or not. */
GPtrArray *backends_in_tree(const char *root);
/* A name or the path of a .c file, either of which may end in [P=V]. Exits with the nearest names
 * if there is none. Check `source` if the floor or a peer will not do. */
const struct backend *backend_find(const char *argument);
bool is_file_argument(const char *argument);
/* The back end in BACKEND or in BACKEND:PATH, with any separator. `*path` is NULL for the first. */
const char *split_path(const char *word, char separator, const char **path);
/* Builds a back end's libobjc.so.4 and returns its absolute path. The caller frees it. */
char *backend_build_library(const struct backend *backend);

struct backend *new_backend(const char *name, const char *target, const char *source,
                            enum backend_role role);

#endif
