/* From the words that a user types to back ends. */
#ifndef SENDLAB_CLI_BUILD_CHOICE_H
#define SENDLAB_CLI_BUILD_CHOICE_H

#include "cli/build/backends.h"

/* A name or the path of a .c file, either of which may end in [P=V]. Exits with the nearest names
 * if there is none. Check `source` if the floor or a peer will not do. */
const struct backend *backend_find(const char *argument);
bool is_file_argument(const char *argument);
/* The back end in BACKEND or in BACKEND:PATH, with any separator. `*path` is NULL for the first. */
const char *split_path(const char *word, char separator, const char **path);

/* The floor, and back ends by name or path, or by group: usual, core, twins, variants, peers and
 * all. */
GPtrArray *backends_choose(const GPtrArray *names);
/* Unless it is there already. Exits if another has its name. */
void backends_add(GPtrArray *chosen, const struct backend *backend);

#endif
