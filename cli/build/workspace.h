/* Where the project's files are, and building what a command needs on demand. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The tree that holds this executable, for reading: it may be installed. */
const char *tree_root(void);
/* Where make runs: the tree itself or, if that is read-only or holds the file `installed`, a copy
 * of it under the user's cache folder, made on first use. */
const char *workspace_root(void);
/* The absolute path of a file in the workspace. The caller frees it. */
char *workspace_path(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The commit that a tree is at, or "". */
const char *tree_commit(const char *root);
/* The sorted names, less the suffix, of a folder's visible files that end in it. */
GPtrArray *stems_in_folder(const char *folder, const char *suffix);
/* Writes a source file that is made up, unless it holds `text` already: its date then stays. */
void write_source(const char *path, const char *text);

/* Runs make in `root`, under that tree's lock, on `goals`: relative targets and VARIABLE=VALUE
 * words, ending with NULL. It says nothing if they are up to date. On failure it returns false
 * with the compiler's messages in `log`, which the caller frees. */
bool tree_try_build(const char *root, const char *const *goals, char **log);
/* The same, but a failure prints the messages and exits with status 2. */
void tree_build(const char *root, const char *const *goals);
void workspace_build(const char *const *goals);
/* What a goal that builds nothing prints. The caller frees it. */
char *workspace_ask(const char *goal);
