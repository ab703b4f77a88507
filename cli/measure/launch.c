/* Starts a program through GLib, and reaps it with wait4 for the kernel's account of it. */
#include "cli/measure/launch.h"

#include "cli/base/child.h"
#include "cli/base/command.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Shared with the child until its exec. */
struct handover {
    const struct launch *request;
    struct rusage before_exec;
    int pin_error;
};

/* A child touches a few more pages on its way to exec, and the kernel's counts lag. */
enum { RESIDENT_SLACK_KILOBYTES = 512 };

static void set_up_child(void *data)
{
    struct handover *handover = data;
    signal(SIGPIPE, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    alarm(handover->request->time_limit);
    if (handover->request->cpu >= 0) {
        cpu_set_t cpus;
        CPU_ZERO(&cpus);
        CPU_SET((size_t)handover->request->cpu, &cpus);
        if (sched_setaffinity(0, sizeof cpus, &cpus) != 0)
            handover->pin_error = errno;
    }
    getrusage(RUSAGE_SELF, &handover->before_exec);
}

static int open_stream(const char *path, int flags)
{
    const int descriptor = open(path, flags | O_CLOEXEC, 0600);
    if (descriptor < 0)
        fail(STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    return descriptor;
}

static pid_t start(struct handover *handover)
{
    const struct launch *request = handover->request;
    g_auto(GStrv) environment =
        request->environment ? g_strdupv(request->environment) : g_get_environ();
    for (const char *const *setting = request->settings; setting && *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    const int streams[] = {open_stream(request->input, O_RDONLY),
                           open_stream(request->output, O_WRONLY | O_CREAT | O_TRUNC),
                           open_stream(request->errors, O_WRONLY | O_CREAT | O_TRUNC)};
    GError *error = NULL;
    GPid process = 0;
    if (!g_spawn_async_with_fds(request->folder, (char **)request->words, environment,
                                G_SPAWN_DO_NOT_REAP_CHILD, set_up_child, handover, &process,
                                streams[0], streams[1], streams[2], &error))
        fail(STATUS_BAD_INPUT, "%s", error->message);
    for (size_t index = 0; index < G_N_ELEMENTS(streams); index++)
        close(streams[index]);
    if (handover->pin_error)
        fail(STATUS_BAD_INPUT, "cannot run on CPU %d: %s", request->cpu,
             g_strerror(handover->pin_error));
    return process;
}

static double cpu_milliseconds(const struct rusage *used)
{
    return (double)(used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1e3 +
           (double)(used->ru_utime.tv_usec + used->ru_stime.tv_usec) / 1e3;
}

struct usage launch(const struct launch *request)
{
    struct handover *handover =
        mmap(NULL, sizeof *handover, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (handover == MAP_FAILED)
        fail(STATUS_BAD_INPUT, "out of memory");
    handover->request = request;
    const pid_t process = start(handover);

    int status = 0;
    struct rusage used;
    while (wait4(process, &status, 0, &used) < 0)
        if (errno != EINTR)
            fail(STATUS_BAD_INPUT, "cannot wait for %s: %s", request->words[0], g_strerror(errno));
    const bool own_peak =
        used.ru_maxrss > handover->before_exec.ru_maxrss + RESIDENT_SLACK_KILOBYTES;
    const struct usage usage = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : CHILD_SIGNALLED + WTERMSIG(status),
        .cpu_milliseconds = cpu_milliseconds(&used) - cpu_milliseconds(&handover->before_exec),
        .peak_bytes = own_peak ? (double)used.ru_maxrss * 1024 : (double)NAN,
    };
    munmap(handover, sizeof *handover);
    return usage;
}
