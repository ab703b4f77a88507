/* Listing back ends and peers, and building or finding their libraries. */
#pragma once

#include "cli/model/subject.h"

#include <glib.h>

/* The floor, the back ends and twins of a tree, and the peers, present or not. */
GPtrArray *backends_in_tree(const char *root);
/* Builds a back end's libobjc.so.4 and returns its absolute path. The caller frees it. */
char *backend_build_library(const struct backend *backend);

/* Why the peer of that name is not installed, or NULL if it is. */
const char *peer_absence(const char *name);
/* Fills the folder from which a tree's workers load it. Exits if it is absent. */
void peer_prepare(const char *root, const struct backend *peer);
