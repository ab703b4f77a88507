/* A user's compiler, and what it must be told to put a program on one path of one back end. */
#pragma once

#include "cli/model/subject.h"

#include <glib.h>

struct compiler {
    GPtrArray *words;       /* Such as `ccache clang --target=aarch64-linux-gnu`. */
    char *const *arguments; /* What follows the programs in its command. */
    bool is_clang;
    const char *machine;
};

/* The programs at the start of the command, and the options that say what they compile for. */
struct compiler compiler_of(char *const *command);
/* What the compiler prints with these options, in the workspace. The caller frees it. */
char *compiler_ask(const struct compiler *compiler, const char *const *options);

/* Adds what goes ahead of the files, and builds the back end's library. A peer gets no library. */
void add_path_options(GStrvBuilder *words, const struct compiler *compiler,
                      const struct backend *backend, const struct path *path, bool is_linking);
/* The whole command to run in place of `command`. Exits if it asks for what the path cannot run. */
char **command_for_path(char **command, const struct backend *backend, const struct path *path);

/* In site_header.c. Writes the back end's probes into the folder, and returns that file. */
const char *site_header(const struct compiler *compiler, const char *folder);
