/* Where the project's files are, and building what a command needs on demand. */
#pragma once

#include "cli/base/format.h"

#include <stdbool.h>

/* The tree that holds this executable, for reading: it may be installed. */
const char *tree_root(void);
/* Where make runs: the tree itself or, if that is read-only or holds the file `installed`, a copy
 * of it under the user's cache folder, made on first use. */
const char *workspace_root(void);
/* The absolute path of a file in the workspace. */
#define workspace_path(format, ...) format_text("%s/" format, workspace_root(), ##__VA_ARGS__)
/* The commit that a tree is at, or "". */
const char *tree_commit(const char *root);

bool holds(const char *folder, const char *name);
/* A small file's contents, or "" if it cannot be read; and a text's SHA-256. Both are interned. */
const char *text_in(const char *path);
const char *digest_of(const char *text);
/* The sorted names, less the suffix, of a folder's visible files that end in it. */
GPtrArray *stems_in_folder(const char *folder, const char *suffix);
/* Writes a source file that is made up, unless it holds `text` already: its date then stays. */
void write_source(const char *path, const char *text);
void write_link(const char *path, const char *target);
/* Returns a descriptor to close. If it must wait, it says for what, unless that is NULL. */
int hold_lock(const char *path, const char *awaited);

/* Runs make in `root`, under that tree's lock, on `goals`: relative targets and VARIABLE=VALUE
 * words, ending with NULL. It says nothing if they are up to date. On failure it prints the
 * compiler's messages and returns false. */
bool tree_try_build(const char *root, const char *const *goals);
/* The same, but a failure exits with status 2. */
void tree_build(const char *root, const char *const *goals);
void workspace_build(const char *const *goals);
/* What a goal that builds nothing prints. The caller frees it. */
char *workspace_ask(const char *goal);
