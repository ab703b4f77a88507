/* Finding back ends by name, and building their libraries. */
#ifndef SENDLAB_CLI_BUILD_BACKENDS_H
#define SENDLAB_CLI_BUILD_BACKENDS_H

#include "cli/model/subject.h"

#include <glib.h>

/* The floor, the back ends and twins of a tree, and the peers, present or not. */
GPtrArray *backends_in_tree(const char *root);
/* A name, or the path of a .c file, which is copied to build/user/. Exits with the nearest names if
 * there is none. Check `source` if the floor or a peer will not do. */
const struct backend *backend_find(const char *argument);
/* Builds a back end's libobjc.so.4 and returns its absolute path. The caller frees it. */
char *backend_build_library(const struct backend *backend);
/* Writes build/user/TARGET.c, unless it holds `text` already. */
const struct backend *backend_from_text(const char *name, const char *target, const char *text);

#endif
