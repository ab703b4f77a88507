/* Runtimes that sendlab does not build. */
#ifndef SENDLAB_CLI_BUILD_PEERS_H
#define SENDLAB_CLI_BUILD_PEERS_H

#include "cli/model/subject.h"

/* Why the peer of that name is not installed, or NULL if it is. */
const char *peer_absence(const char *name);
/* Fills the folder from which a tree's workers load it. Exits if it is absent. */
void peer_prepare(const char *root, const struct backend *peer);

#endif
