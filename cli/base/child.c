/* The one spawner. */
#include "cli/base/child.h"

#include "cli/base/command.h"
#include "cli/base/format.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void set_up(void *data)
{
    const struct child *child = data;
    signal(SIGPIPE, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (child->set_up)
        child->set_up(child->data);
}

static char **environment_of(const struct child *child)
{
    char **environment = child->inherited ? g_strdupv(child->inherited) : g_get_environ();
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
                     set_up, (void *)child, child->output, child->errors, &wait_status, &error))
        return status_of(wait_status);
    if (child->output)
        *child->output = g_strdup("");
    if (child->errors)
        *child->errors = g_strconcat(error->message, "\n", NULL);
    else
        notice("%s", error->message);
    return CHILD_NOT_STARTED;
}

static int open_stream(const char *path, int flags)
{
    const int descriptor = path ? open(path, flags | O_CLOEXEC, 0600) : -1;
    if (path && descriptor < 0)
        fail("%s: %s", path, g_strerror(errno));
    return descriptor;
}

pid_t child_start(const struct child *child, int *input, int *output)
{
    g_auto(GStrv) environment = environment_of(child);
    const int streams[] = {open_stream(child->files[0], O_RDONLY),
                           open_stream(child->files[1], O_WRONLY | O_CREAT | O_TRUNC),
                           open_stream(child->files[2], O_WRONLY | O_CREAT | O_TRUNC)};
    GError *error = NULL;
    GPid process = 0;
    if (!g_spawn_async_with_pipes_and_fds(
            child->folder, child->arguments, (const char *const *)environment,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_up, (void *)child, streams[0],
            streams[1], streams[2], NULL, NULL, 0, &process, input, output, NULL, &error))
        fail("%s", error->message);
    for (size_t index = 0; index < G_N_ELEMENTS(streams); index++)
        if (child->files[index])
            close(streams[index]);
    return process;
}

int child_wait(pid_t process, int options, struct rusage *used)
{
    int wait_status = 0;
    while (wait4(process, &wait_status, options, used) < 0)
        if (errno != EINTR)
            fail("cannot wait for a program: %s", g_strerror(errno));
    return WIFSTOPPED(wait_status) ? CHILD_STOPPED : status_of(wait_status);
}

double cpu_seconds(const struct rusage *used)
{
    return (double)(used->ru_utime.tv_sec + used->ru_stime.tv_sec) +
           (double)(used->ru_utime.tv_usec + used->ru_stime.tv_usec) / 1e6;
}

static volatile sig_atomic_t program_process;

/* The terminal signals the program as well as us, and then there is nothing to pass on. */
static void pass_signal_on(int number, siginfo_t *details, void *context)
{
    (void)context;
    if (program_process && details->si_code != SI_KERNEL)
        kill(program_process, number);
}

/* GLib would reset the signals that nohup has us ignore. */
int child_run_in_front(char **arguments, char **environment)
{
    static const int signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_sigaction = pass_signal_on, .sa_flags = SA_SIGINFO};
    struct sigaction saved[G_N_ELEMENTS(signals)];
    for (size_t index = 0; index < G_N_ELEMENTS(signals); index++) {
        sigaction(signals[index], NULL, &saved[index]);
        if (saved[index].sa_handler != SIG_IGN)
            sigaction(signals[index], &action, NULL);
    }
    pid_t process = 0;
    const int cause = posix_spawnp(&process, arguments[0], NULL, NULL, arguments, environment);
    if (cause)
        fail("cannot run %s: %s", arguments[0], g_strerror(cause));
    program_process = process;
    const int status = child_wait(process, 0, NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(signals); index++)
        sigaction(signals[index], &saved[index], NULL);
    return status;
}

const char *child_first_line(const char *folder, const char *const *arguments,
                             const char **complaint)
{
    g_autofree char *output = NULL, *errors = NULL;
    const int status = child_run(&(struct child){
        .arguments = arguments, .folder = folder, .output = &output, .errors = &errors});
    if (complaint)
        *complaint = *g_strstrip(errors) ? format_text("\n%s", errors) : "";
    return status == 0 ? format_text("%.*s", (int)strcspn(output, "\n"), output) : NULL;
}
