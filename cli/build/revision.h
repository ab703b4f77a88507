/* The trees that a gate compares. */
#ifndef SENDLAB_CLI_BUILD_REVISION_H
#define SENDLAB_CLI_BUILD_REVISION_H

struct revision {
    const char *name; /* For people. */
    const char *root;
};

/* A revision of the tree's repository, unpacked under build/gate/, or a folder that holds a tree.
 * NULL stands for the working tree. */
struct revision revision_open(const char *revision);

#endif
