/* `sendlab cc`: becomes a compiler, with what a path of a back end needs. */
#include "cli/base/options.h"
#include "cli/build/choice.h"
#include "cli/build/compiler.h"

#include <errno.h>
#include <unistd.h>

/* In a user's build these are for that program, and CC is this very command. */
static const char *const users_settings[] = {"CC",       "CXX",      "AR",      "CFLAGS",
                                             "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "V"};

static int cc(void)
{
    const char *backend_name = NULL, *path_name = NULL;
    char **command = read_flags(
        FLAGS({"backend=BACKEND", "a name or a .c file; 'NAME[P=V]' sets a parameter",
               .text = &backend_name},
              {"path=lookup|send|inline", "how the program's sends reach it", .text = &path_name}),
        NULL);
    if (!backend_name || !path_name)
        fail_usage("say what to compile for, with --backend and --path");
    if (!*command)
        fail_usage("say which compiler to run");

    char **environment = g_get_environ();
    for (size_t index = 0; index < G_N_ELEMENTS(users_settings); index++)
        g_unsetenv(users_settings[index]);
    const struct backend *backend = backend_find(backend_name);
    const struct path *path = path_parse(path_name);
    if (!backend->source &&
        (backend->library || !g_str_equal(backend->target, "gcc") || path != LOOKUP_PATH))
        fail("%s is not a back end. Of the peers, cc takes only gcc, on lookup", backend->name);
    command = command_for_path(command, backend, path);
    execvpe(command[0], command, environment);
    fail("%s: %s", command[0], g_strerror(errno));
}

SENDLAB_COMMAND(
        .name = "cc", .summary = "Compile and link Objective-C for one path of a back end",
        .run = cc, .takes_program = true,
        .operands = "--backend BACKEND --path PATH -- COMPILER ARG...",
        .details =
            "Runs gcc or clang with the include paths, flags and library that the path needs, so\n"
            "it works as CC in a makefile. Only clang has the send path. A program that is\n"
            "compiled for inline runs on that back end alone.");
