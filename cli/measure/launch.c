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
    bool takes_turns;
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
    /* A group of its own, so that its children wait for their turn too. */
    if (handover->takes_turns)
        setpgid(0, 0);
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

/* Waits until the process ends, or with WUNTRACED until it stops. True if it has ended. */
static bool reap(pid_t process, int options, const struct handover *handover, struct usage *usage)
{
    int status = 0;
    struct rusage used;
    while (wait4(process, &status, options, &used) < 0)
        if (errno != EINTR)
            fail(STATUS_BAD_INPUT, "cannot wait for %s: %s", handover->request->words[0],
                 g_strerror(errno));
    if (WIFSTOPPED(status))
        return false;
    const bool own_peak =
        used.ru_maxrss > handover->before_exec.ru_maxrss + RESIDENT_SLACK_KILOBYTES;
    *usage = (struct usage){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : CHILD_SIGNALLED + WTERMSIG(status),
        .cpu_milliseconds = cpu_milliseconds(&used) - cpu_milliseconds(&handover->before_exec),
        .peak_bytes = own_peak ? (double)used.ru_maxrss * 1024 : (double)NAN,
    };
    return true;
}

void launch_in_turns(const struct launch *requests, size_t count, struct usage *usages)
{
    struct handover *handovers = mmap(NULL, count * sizeof *handovers, PROT_READ | PROT_WRITE,
                                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (handovers == MAP_FAILED)
        fail(STATUS_BAD_INPUT, "out of memory");
    g_autofree pid_t *processes = g_new0(pid_t, count); /* -1 once it has ended. */
    for (size_t left = count, index = 0; left > 0; index = (index + 1) % count) {
        pid_t *const process = &processes[index];
        if (*process < 0)
            continue;
        handovers[index].request = &requests[index];
        handovers[index].takes_turns = count > 1;
        if (*process)
            kill(-*process, SIGCONT);
        else
            *process = start(&handovers[index]);
        if (left > 1) {
            g_usleep(requests[index].turn_microseconds);
            kill(*process, SIGSTOP);
        }
        if (reap(*process, left > 1 ? WUNTRACED : 0, &handovers[index], &usages[index])) {
            *process = -1;
            left--;
        } else {
            /* Its children stop second: a parent in vfork cannot stop while its child is stopped.
             */
            kill(-*process, SIGSTOP);
        }
    }
    munmap(handovers, count * sizeof *handovers);
}

struct usage launch(const struct launch *request)
{
    struct usage usage = {0};
    launch_in_turns(request, 1, &usage);
    return usage;
}
