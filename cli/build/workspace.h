/* Where the project's files are, and building what a command needs on demand. */
#ifndef SENDLAB_CLI_WORKSPACE_H
#define SENDLAB_CLI_WORKSPACE_H

#include <glib.h>
#include <stdbool.h>

/* The tree that holds this executable, for reading: it may be installed. */
const char *tree_root(void);
/* Where make runs: the tree itself or, if that is read-only or holds the file `installed`, a copy
 * of it under the user's cache folder, made on first use. */
const char *workspace_root(void);
/* The absolute path of a file in the workspace. The caller frees it. */
char *workspace_path(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The sorted names, less the suffix, of a folder's visible files that end in it. */
GPtrArray *stems_in_folder(const char *folder, const char *suffix);
/* For sorting an array of strings. */
int compare_names(const void *left, const void *right);

/* Runs make in `root`, under that tree's lock, on `goals`: relative targets and VARIABLE=VALUE
 * words, ending with NULL. It says nothing if they are up to date. On failure it returns false
 * with the compiler's messages in `log`, which the caller frees. */
bool tree_try_build(const char *root, const char *const *goals, char **log);
/* The same, but a failure prints the messages and exits with status 2. */
void tree_build(const char *root, const char *const *goals);
void workspace_build(const char *const *goals);

enum backend_role {
    ROLE_FLOOR,
    ROLE_CORE,    /* impls/ */
    ROLE_TWIN,    /* NAME-c: the C probe of a back end that has assembly. */
    ROLE_VARIANT, /* cache-variants/ */
    ROLE_USER,    /* A file from elsewhere, or a point of a sweep. */
    ROLE_PEER,
};

/* These live as long as the process. */
struct backend {
    const char *name;   /* For people. A user's may hold any character. */
    const char *target; /* For make, as in build/lib/TARGET/libobjc.so.4. Usually the name. */
    const char *source; /* Relative to the workspace; NULL for the floor and the peers. */
    enum backend_role role;
};

const char *backend_role_name(enum backend_role role);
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
