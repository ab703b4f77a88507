/* Listing back ends, and building their libraries. */
#ifndef SENDLAB_CLI_BUILD_BACKENDS_H
#define SENDLAB_CLI_BUILD_BACKENDS_H

#include "cli/model/subject.h"

#include <glib.h>

/* The floor, the back ends and twins of a tree, and the peers, present or not. */
GPtrArray *backends_in_tree(const char *root);
/* Builds a back end's libobjc.so.4 and returns its absolute path. The caller frees it. */
char *backend_build_library(const struct backend *backend);

#endif
