/* Running another program through GLib. */
#include "cli/base/child.h"

#include "cli/base/command.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static void die_with_parent(void *unused G_GNUC_UNUSED)
{
    signal(SIGPIPE, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static char **environment_of(const struct child *child)
{
    char **environment = g_get_environ();
    for (const char *const *change = child->environment; change && *change; change++) {
        g_auto(GStrv) parts = g_strsplit(*change, "=", 2);
        environment = parts[1] ? g_environ_setenv(environment, parts[0], parts[1], TRUE)
                               : g_environ_unsetenv(environment, parts[0]);
    }
    return environment;
}

static int status_of(int wait_status)
{
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status)
                                  : CHILD_SIGNALLED + WTERMSIG(wait_status);
}

int child_run(const struct child *child)
{
    g_auto(GStrv) environment = environment_of(child);
    g_autoptr(GError) error = NULL;
    int wait_status = 0;
    if (g_spawn_sync(child->folder, (char **)child->arguments, environment, G_SPAWN_SEARCH_PATH,
                     die_with_parent, NULL, child->output, child->errors, &wait_status, &error))
        return status_of(wait_status);
    if (child->output)
        *child->output = g_strdup("");
    if (child->errors)
        *child->errors = g_strconcat(error->message, "\n", NULL);
    else
        notice("%s", error->message);
    return CHILD_NOT_STARTED;
}

pid_t child_start(const struct child *child, int *input, int *output)
{
    g_auto(GStrv) environment = environment_of(child);
    GError *error = NULL;
    GPid process = 0;
    if (!g_spawn_async_with_pipes(child->folder, (char **)child->arguments, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent,
                                  NULL, &process, input, output, NULL, &error))
        fail(STATUS_BAD_INPUT, "%s", error->message);
    return process;
}

int child_wait(pid_t process)
{
    int wait_status = 0;
    while (waitpid(process, &wait_status, 0) < 0)
        if (errno != EINTR)
            return CHILD_NOT_STARTED;
    return status_of(wait_status);
}

char *child_first_line(const char *folder, const char *const *arguments)
{
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    const struct child child = {
        .arguments = arguments, .folder = folder, .output = &output, .errors = &errors};
    return child_run(&child) == 0 ? g_strndup(output, strcspn(output, "\n")) : NULL;
}
