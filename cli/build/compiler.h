/* A user's compiler, and what it must be told to put a program on one path of one back end. */
#pragma once

#include "cli/model/subject.h"

#include <glib.h>

struct compiler {
    GPtrArray *words; /* Such as `ccache clang --target=aarch64-linux-gnu`. */
    bool is_clang;
    const char *machine;
};

/* What the compiler prints with these options, in the workspace. The caller frees it. */
char *compiler_ask(const struct compiler *compiler, const char *const *options);

/* The whole command to run in place of `command`. Builds the back end's library, and exits with the
 * cause if the command asks for what that cannot run. A peer's command gets no library. */
char **command_for_path(char **command, const struct backend *backend, const struct path *path);

/* In site_header.c. Writes the back end's probes into the folder, and returns that file. */
const char *site_header(const struct compiler *compiler, const char *folder,
                        const char *const *flags);
