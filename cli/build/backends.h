/* Listing back ends and peers, and building or finding their libraries. */
#pragma once

#include "cli/model/subject.h"

#include <glib.h>

/* The floor, the back ends and twins of a tree, and the peers, present or not. */
GPtrArray *backends_in_tree(const char *root);

/* Why the peer of that name is not installed, or NULL if it is. */
const char *peer_absence(const char *name);
/* A user's runtime, from a shared library or an install prefix. Without an adapter's file, it must
 * be one that sendlab recognises. Exits with the cause if there is no such runtime. */
const struct backend *peer_at(const char *name, const char *place, const char *adapter_file);
/* The real path of any peer's library, or NULL for the system's GCC. Exits if it is absent. */
const char *peer_library(const struct backend *peer);
/* Fills the folder build/lib/TARGET/, in which the loader finds the library by its soname. */
void peer_prepare(const char *root, const struct backend *peer);
