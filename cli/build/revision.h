/* The trees that a gate compares. */
#pragma once

#include <stdbool.h>

/* What is judged: sendlab's own tree, or a user's files, which are built in sendlab's workspace. */
struct project {
    const char *folder; /* Interned, as a revision's files are. */
    bool is_users;
};

struct revision {
    const char *name; /* For people. */
    const char *root; /* Where make runs. */
    /* The project's files as they are in this revision. Outside a gate there is only a root. */
    const char *files;
    struct project project;
    const char *commit; /* NULL for a folder. */
};

bool is_sendlab_tree(const char *folder);

/* The project that the current folder is in. Exits if there is none. */
struct project project_here(void);

/* A commit of the project's repository, unpacked under build/gate/, or a folder that holds another
 * copy of the project. NULL stands for the working tree. */
struct revision revision_open(struct project project, const char *revision);

/* The path in the base of a file that the new side has: the same, or the one that it was moved
 * from, or NULL if it is new. Paths are relative to the top. Exits if the base's version cannot be
 * had, or if `may_be_renamed` and the base has a .c file that has gone. */
const char *revision_counterpart(const struct revision *base, const struct revision *new,
                                 const char *file, bool may_be_renamed);
