/* Naming, opening and reading one event. */
#include "bench/counters/event.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* PERF_COUNT_HW_CACHE_MISSES is not among them: it means L1 on Arm, L2 on Zen and L3 on Intel. */
const struct named_counter named_counters[] = {
    {"cycles", "perf::PERF_COUNT_HW_CPU_CYCLES", "Core clock cycles", true},
    {"instructions", "perf::PERF_COUNT_HW_INSTRUCTIONS", "Instructions retired", true},
    {"branch_misses", "perf::PERF_COUNT_HW_BRANCH_MISSES", "Mispredicted branches", true},
    {"l1_misses", "perf::PERF_COUNT_HW_CACHE_L1D:READ:MISS", "L1 data-cache misses", true},
    {"branches", "perf::PERF_COUNT_HW_BRANCH_INSTRUCTIONS", "Branches retired", false},
    {"l1i_misses", "perf::PERF_COUNT_HW_CACHE_L1I:READ:MISS", "Fetches that missed L1", false},
    {"llc_misses", "perf::PERF_COUNT_HW_CACHE_LL:READ:MISS", "Last-level load misses", false},
    {"dtlb_misses", "perf::PERF_COUNT_HW_CACHE_DTLB:READ:MISS", "Data TLB misses", false},
    {"itlb_misses", "perf::PERF_COUNT_HW_CACHE_ITLB:READ:MISS", "Instruction TLB misses", false},
    {"task_clock", "perf::PERF_COUNT_SW_TASK_CLOCK", "Nanoseconds on a CPU; needs no PMU", false},
    {"page_faults", "perf::PERF_COUNT_SW_PAGE_FAULTS", "Page faults; needs no PMU", false},
    {NULL, NULL, NULL, false},
};

void counter_give_up(struct counter *counter, enum counter_state state, const char *reason,
                     const char *detail)
{
    counter->state = state;
    snprintf(counter->reason, sizeof counter->reason, "%s%s", reason, detail);
}

static bool read_line(const char *folder, const char *name, char *line, int size)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    const bool found = fgets(line, size, file);
    fclose(file);
    return found;
}

/* A list reads like "0-7,12". */
static bool list_holds(char *list, int cpu)
{
    do {
        const long first = strtol(list, &list, 10);
        const long last = *list == '-' ? strtol(list + 1, &list, 10) : first;
        if (first <= cpu && cpu <= last)
            return true;
    } while (*list++ == ',');
    return false;
}

/* The type of the core PMU that serves `cpu` on a hybrid x86; 0 on other CPUs. */
static uint32_t hybrid_type(const char *devices, int cpu)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/cpu_*", devices);
    glob_t pmus;
    if (glob(line, 0, NULL, &pmus) != 0)
        return 0;
    uint32_t type = 0;
    for (size_t index = 0; index < pmus.gl_pathc; index++)
        if (read_line(pmus.gl_pathv[index], "cpus", line, sizeof line) && list_holds(line, cpu) &&
            read_line(pmus.gl_pathv[index], "type", line, sizeof line))
            type = (uint32_t)strtoul(line, NULL, 10);
    globfree(&pmus);
    return type;
}

void event_choose_pmu(struct perf_event_attr *event, const char *name, const char *devices, int cpu)
{
    const uint32_t type = hybrid_type(devices, cpu);
    /* PERF_TYPE_RAW is the P-cores' PMU. A name from libpfm4's tables is for one kind of core, and
     * stays with it. */
    const bool is_code =
        *name == 'r' && strspn(name + 1, "0123456789abcdefABCDEFx") == strcspn(name + 1, ":");
    if (event->type == PERF_TYPE_HARDWARE || event->type == PERF_TYPE_HW_CACHE)
        event->config |= (uint64_t)type << 32;
    else if (event->type == PERF_TYPE_RAW && is_code && type)
        event->type = type;
}

bool event_encode(struct counter *counter, struct counter_target target,
                  struct perf_event_attr *event)
{
    int status = pfm_initialize();
    if (status != PFM_SUCCESS) {
        counter_give_up(counter, COUNTER_UNAVAILABLE,
                        "libpfm4 cannot start: ", pfm_strerror(status));
        return false;
    }
    const struct named_counter *named = named_counters;
    while (named->name && strcmp(named->name, counter->name) != 0)
        named++;
    *event = (struct perf_event_attr){.size = sizeof *event};
    pfm_perf_encode_arg_t encoding = {.attr = event, .size = sizeof encoding};
    status = pfm_get_os_event_encoding(named->name ? named->event : counter->name, PFM_PLM3,
                                       PFM_OS_PERF_EVENT_EXT, &encoding);
    if (status != PFM_SUCCESS) {
        if (named->name)
            counter_give_up(counter, COUNTER_UNAVAILABLE, "the kernel has no perf events", "");
        else
            counter_give_up(counter, COUNTER_UNKNOWN,
                            "unknown to libpfm4 on this CPU, and not a raw code like r00c0: ",
                            pfm_strerror(status));
        return false;
    }

    counter->software = event->type == PERF_TYPE_SOFTWARE;
    /* These two happen in the kernel, and would read 0 in user mode. */
    if (counter->software && (event->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
                              event->config == PERF_COUNT_SW_CPU_MIGRATIONS))
        event->exclude_kernel = 0;
    event_choose_pmu(event, counter->name, "/sys/bus/event_source/devices", target.cpu);
    event->read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    event->inherit = target.process != 0;
    return true;
}

int event_open(struct perf_event_attr *event, struct counter_target target, int leader)
{
    event->disabled = leader < 0;
    event->enable_on_exec = leader < 0 && target.process != 0;
    return perf_event_open(event, target.process, target.cpu, leader, PERF_FLAG_FD_CLOEXEC);
}

static bool has_pmu(struct counter_target target)
{
    struct counter cycles = {.name = "cycles"};
    struct perf_event_attr event;
    const int descriptor =
        event_encode(&cycles, target, &event) ? event_open(&event, target, -1) : -1;
    return descriptor >= 0 && close(descriptor) == 0;
}

void event_explain_refusal(struct counter *counter, struct counter_target target, int error)
{
    const char *reason = NULL;
    struct perf_event_attr event;
    if (error == EACCES && event_encode(counter, target, &event) && !event.exclude_kernel)
        reason = "not permitted: lower kernel.perf_event_paranoid (1 allows events in the kernel)";
    else if (error == EACCES)
        reason = "not permitted: lower kernel.perf_event_paranoid (2 allows user-mode events)";
    else if (error == EPERM || error == ENOSYS)
        reason = "perf_event_open is blocked: allow it in the container's seccomp profile";
    else if (error == ENOENT || error == EOPNOTSUPP || error == ENODEV || error == EINVAL)
        reason = counter->software || has_pmu(target)
                     ? "this CPU does not support the event"
                     : "no PMU: this machine exposes no hardware counters";
    counter_give_up(counter, COUNTER_UNAVAILABLE,
                    reason ? reason : "perf_event_open failed: ", reason ? "" : strerror(error));
}

const char *cure_for_counters(const char *reason, bool is_virtual)
{
    if (strstr(reason, "perf_event_paranoid"))
        return "sudo sysctl kernel.perf_event_paranoid=2";
    if (strstr(reason, "seccomp"))
        return "start the container with --cap-add PERFMON, or run outside it";
    if (strstr(reason, "did not run"))
        return "stop other profilers, and: sudo sysctl kernel.nmi_watchdog=0";
    if (strstr(reason, "miscounts"))
        return "use bare metal, or another hypervisor";
    return is_virtual ? "use bare metal, or give the VM a PMU (QEMU: -cpu host,pmu=on)"
                      : "use a kernel with CONFIG_PERF_EVENTS and a driver for this CPU's PMU";
}

bool event_close(int descriptor, uint64_t *value)
{
    struct {
        uint64_t value, enabled, running;
    } reading = {0};
    const ssize_t size = read(descriptor, &reading, sizeof reading);
    close(descriptor);
    *value = reading.value;
    return size == sizeof reading && reading.running > 0 && reading.running == reading.enabled;
}
