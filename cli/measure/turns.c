/* Programs are stopped and continued by signals, and wait4 gives the kernel's account of each. */
#include "cli/measure/turns.h"

#include "cli/base/command.h"
#include "cli/base/cpu.h"

#include <errno.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Shared with the child until its exec. */
struct handover {
    struct launch *launch;
    bool takes_turns;
    struct rusage before_exec;
};

/* A child touches a few more pages on its way to exec, and the kernel's counts lag. */
enum { RESIDENT_SLACK_KILOBYTES = 512 };

static void set_up_child(void *data)
{
    struct handover *handover = data;
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* No other signal ends a process that is stopped. */
    /* A group of its own, so that its children wait for their turn too. */
    if (handover->takes_turns)
        setpgid(0, 0);
    alarm(handover->launch->time_limit);
    getrusage(RUSAGE_SELF, &handover->before_exec);
}

static pid_t start(struct handover *handover, int cpu)
{
    struct child child = handover->launch->child;
    child.set_up = set_up_child;
    child.data = handover;
    if (cpu >= 0 && !cpu_visit(cpu))
        fail("cannot run on CPU %d: %s", cpu, g_strerror(errno));
    const pid_t process = child_start(&child, NULL, NULL);
    cpu_leave();
    return process;
}

/* Waits until the process ends, or with WUNTRACED until it stops. True if it has ended. */
static bool reap(pid_t process, int options, const struct handover *handover)
{
    struct launch *launch = handover->launch;
    struct rusage used;
    launch->status = child_wait(process, options, &used);
    launch->cpu_seconds = cpu_seconds(&used) - cpu_seconds(&handover->before_exec);
    const bool own_peak =
        used.ru_maxrss > handover->before_exec.ru_maxrss + RESIDENT_SLACK_KILOBYTES;
    launch->peak_bytes = own_peak ? (double)used.ru_maxrss * 1024 : (double)NAN;
    return launch->status != CHILD_STOPPED;
}

void launch_in_turns(struct launch *launches, size_t count, int cpu)
{
    struct handover *handovers = mmap(NULL, count * sizeof *handovers, PROT_READ | PROT_WRITE,
                                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (handovers == MAP_FAILED)
        fail("out of memory");
    g_autofree pid_t *processes = g_new0(pid_t, count); /* -1 once it has ended. */
    for (size_t left = count, index = 0; left > 0; index = (index + 1) % count) {
        pid_t *const process = &processes[index];
        if (*process < 0)
            continue;
        handovers[index].launch = &launches[index];
        handovers[index].takes_turns = count > 1;
        if (*process)
            kill(-*process, SIGCONT);
        else
            *process = start(&handovers[index], cpu);
        if (left > 1) {
            g_usleep(launches[index].turn_microseconds);
            kill(*process, SIGSTOP);
        }
        if (reap(*process, left > 1 ? WUNTRACED : 0, &handovers[index])) {
            *process = -1;
            left--;
        } else {
            /* Its children stop second: a parent in vfork cannot stop while they are stopped. */
            kill(-*process, SIGSTOP);
        }
    }
    munmap(handovers, count * sizeof *handovers);
}
