/* The table of recorders. */
#include "cli/build/recorders.h"

#include "cli/base/command.h"
#include "cli/base/lists.h"
#include "cli/build/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const struct recorder recorders[] = {
    {.language = "objc",
     .goal = "build/lib/libsendlab-record.so",
     .file = "build/lib/libsendlab-record.so",
     .path_variable = "LD_PRELOAD",
     /* AddressSanitizer wants to be loaded first, but the recorder hides none of its functions. */
     .options_variable = "ASAN_OPTIONS",
     .option = "verify_asan_link_order=0",
     .absence = "did not use GCC's Objective-C runtime. It must load libobjc.so.4 dynamically, "
                "and start as the user who records it. For a script, give --language ruby or "
                "--language python"},
    {.language = "ruby",
     .interpreters = "^ruby[0-9.]*$",
     .goal = "script-recorders",
     .file = "build/lib/record/ruby",
     .path_variable = "RUBYLIB",
     .options_variable = "RUBYOPT",
     .option = "-robjspace",
     .absence =
         "did not load the recorder. It must start Ruby 3.1 or later as the user who records "
         "it, with RUBYLIB and RUBYOPT kept, and without --disable-rubyopt"},
    {.language = "python",
     .interpreters = "^python[0-9.]*$",
     .goal = "script-recorders",
     .file = "build/lib/record/python",
     .path_variable = "PYTHONPATH",
     .absence = "did not load the recorder. It must run Python 3.9 or later, without -E, -I or -S"},
};

const struct recorder *recorder_of_language(const char *language)
{
    for (size_t index = 0; index < G_N_ELEMENTS(recorders); index++)
        if (g_ascii_strcasecmp(language, recorders[index].language) == 0)
            return &recorders[index];
    fail_usage("--language takes objc, ruby or python, not '%s'", language);
}

const struct recorder *recorder_for_program(const char *program)
{
    g_autofree char *name = g_filename_display_basename(program);
    for (size_t index = 0; index < G_N_ELEMENTS(recorders); index++)
        if (recorders[index].interpreters &&
            g_regex_match_simple(recorders[index].interpreters, name, 0, 0))
            return &recorders[index];
    return &recorders[0];
}

char *shared_path(int descriptor, const char *what)
{
    if (descriptor < 0)
        fail("cannot open %s: %s", what, g_strerror(errno));
    return g_strdup_printf("/proc/%d/fd/%d", getpid(), descriptor);
}

static void prepend(char ***environment, const char *variable, const char *item,
                    const char *separator)
{
    const char *rest = g_environ_getenv(*environment, variable);
    g_autofree char *list = g_strjoin(separator, item, rest && *rest ? rest : NULL, NULL);
    *environment = g_environ_setenv(*environment, variable, list, TRUE);
}

void recorder_inject(const struct recorder *recorder, char ***environment)
{
    workspace_build(WORDS(recorder->goal));
    const char *file = workspace_path("%s", recorder->file);
    /* Its own name still serves a child that outlives us or becomes another user. */
    g_autofree char *path = strpbrk(file, " :$") || !g_path_is_absolute(file)
                                ? shared_path(open(file, O_RDONLY | O_CLOEXEC), file)
                                : g_strdup(file);
    prepend(environment, recorder->path_variable, path, ":");
    if (recorder->option)
        prepend(environment, recorder->options_variable, recorder->option, " ");
}
