/* The only program of a guest whose PMU is emulated: it has 7 counters, knows instructions and
 * cycles, and takes two cycles an instruction. Prints TAP, with the plan last. */
#include "bench/counters/counters.h"

#include <errno.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 100000, EVENTS = 12, GENERAL_COUNTERS = 6, NOBODY = 65534 };

struct work {
    uint64_t set_up_rounds, rounds;
    int calls;
};

/* Two instructions a round. */
static void spin(uint64_t rounds)
{
#ifdef __aarch64__
    __asm__ volatile("1: subs %0, %0, #1\n b.ne 1b" : "+r"(rounds) : : "cc");
#endif
}

static void do_work(const struct counter_group *group, void *context)
{
    struct work *work = context;
    work->calls++;
    spin(work->set_up_rounds);
    counter_group_start(group);
    spin(work->rounds);
    counter_group_stop(group);
}

static struct counter count_one(const char *name, uint64_t set_up_rounds, uint64_t rounds)
{
    struct counter counter = {.name = name};
    counters_measure(&counter, 1, 0, do_work, &(struct work){set_up_rounds, rounds, 0});
    printf("# %s: %llu %s\n", name, (unsigned long long)counter.value, counter.reason);
    return counter;
}

static bool is_empty(struct counter counter, const char *reason)
{
    return counter.state == COUNTER_UNAVAILABLE && strstr(counter.reason, reason);
}

static bool instructions_are_exact(void)
{
    const uint64_t once = count_one("instructions", 1, ROUNDS).value;
    const uint64_t twice = count_one("instructions", 1, 2 * ROUNDS).value;
    return twice - once == 2 * ROUNDS && once - 2 * ROUNDS < 40;
}

static bool set_up_is_not_counted(void)
{
    const uint64_t brief = count_one("instructions", 1000, ROUNDS).value;
    return brief && brief == count_one("instructions", 1000000, ROUNDS).value;
}

static bool model_events_are_known(void)
{
    const uint64_t retired = count_one("INST_RETIRED", 1, ROUNDS).value;
    return retired && retired == count_one("instructions", 1, ROUNDS).value;
}

static bool raw_codes_are_counted(void)
{
    const uint64_t retired = count_one("r0008", 1, ROUNDS).value;
    return retired && retired == count_one("instructions", 1, ROUNDS).value;
}

/* The emulator takes the code for L1D refills, and has no caches. */
static bool ignored_event_is_empty(void)
{
    return is_empty(count_one("r0003", 1, ROUNDS), "reads 0");
}

/* The next `lies` readings are scaled to this share of the truth. */
static uint64_t percent_told = 100;
static int lies = INT_MAX;

/* The linker sends every read here. */
ssize_t __real_read(int descriptor, void *buffer, size_t size);
ssize_t __wrap_read(int descriptor, void *buffer, size_t size)
{
    const ssize_t result = __real_read(descriptor, buffer, size);
    if (result == 3 * sizeof(uint64_t) && lies-- > 0)
        *(uint64_t *)buffer = *(uint64_t *)buffer * percent_told / 100;
    return result;
}

static bool is_found_out(uint64_t percent)
{
    percent_told = percent;
    struct counter counters[] = {{.name = "cycles"}, {.name = "r0008"}, {.name = "task_clock"}};
    counters_measure(counters, 3, 0, do_work, &(struct work){1, ROUNDS, 0});
    printf("# %s\n", counters[0].reason);
    return is_empty(counters[0], "miscounts") && is_empty(counters[1], "miscounts") &&
           counters[2].state == COUNTER_COUNTED;
}

static bool dead_pmu_is_empty(void)
{
    return is_found_out(0);
}

static bool pmu_that_loses_events_is_empty(void)
{
    return is_found_out(97);
}

static bool pmu_that_adds_events_is_empty(void)
{
    return is_found_out(103);
}

static bool zero_from_a_working_event_is_kept(void)
{
    percent_told = 0;
    lies = 1;
    const struct counter counter = count_one("instructions", 1, ROUNDS);
    return counter.state == COUNTER_COUNTED && counter.value == 0;
}

/* Returns the passes that it took, or 0 if a value is wrong. */
static int count_twelve(void)
{
    const uint64_t instructions = count_one("instructions", 1, ROUNDS).value;
    struct counter counters[EVENTS];
    for (size_t index = 0; index < EVENTS; index++)
        counters[index] = (struct counter){.name = index % 3 ? "instructions" : "cycles"};
    struct work work = {1, ROUNDS, 0};
    counters_measure(counters, EVENTS, 0, do_work, &work);
    bool right = instructions > 0;
    for (size_t index = 0; index < EVENTS; index++) {
        printf("# %s: %llu\n", counters[index].name, (unsigned long long)counters[index].value);
        right &= counters[index].state == COUNTER_COUNTED &&
                 counters[index].value == instructions * (index % 3 ? 1 : 2);
    }
    printf("# %d passes\n", work.calls);
    return right ? work.calls : 0;
}

static bool twelve_events_take_several_passes(void)
{
    const int passes = count_twelve();
    return passes == 2 || passes == 3;
}

/* As a watchdog or a system-wide profiler would. */
static void hold_counters(int count)
{
    struct perf_event_attr event = {
        .size = sizeof event, .config = PERF_COUNT_HW_INSTRUCTIONS, .pinned = 1};
    while (count--)
        if (syscall(SYS_perf_event_open, &event, -1, 0, -1, 0) < 0)
            exit(EXIT_FAILURE);
}

static bool groups_shrink_to_fit(void)
{
    hold_counters(GENERAL_COUNTERS - 2);
    return count_twelve() > 3;
}

static bool starved_event_is_empty(void)
{
    hold_counters(GENERAL_COUNTERS);
    return is_empty(count_one("instructions", 1, ROUNDS), "did not run");
}

static bool unsupported_event_spoils_no_other(void)
{
    struct counter counters[] = {{.name = "l1_misses"},
                                 {.name = "instructions"},
                                 {.name = "branch_misses"},
                                 {.name = "instrucions"}};
    counters_measure(counters, 4, 0, do_work, &(struct work){1, ROUNDS, 0});
    return is_empty(counters[0], "does not support") && is_empty(counters[2], "does not support") &&
           counters[1].value == count_one("instructions", 1, ROUNDS).value &&
           counters[1].state == COUNTER_COUNTED && counters[3].state == COUNTER_UNKNOWN;
}

static struct counter count_as_user(int paranoia, const char *name)
{
    FILE *setting = fopen("/proc/sys/kernel/perf_event_paranoid", "w");
    if (!setting || fprintf(setting, "%d\n", paranoia) < 0 || fclose(setting) || setuid(NOBODY))
        exit(EXIT_FAILURE);
    return count_one(name, 1, ROUNDS);
}

/* Debian refuses from 3 on, and Ubuntu from 4. */
static bool refusal_names_the_setting(void)
{
    return is_empty(count_as_user(4, "instructions"), "perf_event_paranoid (2 allows");
}

static bool advised_setting_is_enough(void)
{
    return count_as_user(2, "instructions").value >= 2 * ROUNDS;
}

static bool kernel_event_names_a_lower_setting(void)
{
    return is_empty(count_as_user(2, "context-switches"), "perf_event_paranoid (1 allows");
}

static bool lower_setting_is_enough(void)
{
    return count_as_user(1, "context-switches").state == COUNTER_COUNTED;
}

static bool blocked_call_names_seccomp(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, rules}) == 0 &&
           is_empty(count_one("instructions", 1, ROUNDS), "seccomp");
}

/* The usual counters of a subject whose send is that many rounds, for guest_report.sh. */
static void print_counts(const char *subject, uint64_t rounds)
{
    size_t count = 0;
    struct counter *counters = counters_choose(NULL, &count);
    counters_measure(counters, count, 0, do_work, &(struct work){1, rounds * ROUNDS, 0});
    for (const struct counter *each = counters; each < counters + count; each++)
        if (each->state == COUNTER_COUNTED)
            printf("# row %s %s %f\n", subject, each->name, (double)each->value / ROUNDS);
    free(counters);
}

static int tests_run;

/* Each has a process of its own, so that what it holds or gives up ends with it. */
static void run(const char *name, bool (*test)(void))
{
    if (fork() == 0)
        exit(test() ? EXIT_SUCCESS : EXIT_FAILURE);
    int status = -1;
    wait(&status);
    printf("%s %d - %s\n", status == 0 ? "ok" : "not ok", ++tests_run, name);
    fflush(stdout);
}

#define RUN(test) run(#test, test)

int main(void)
{
    if (getpid() != 1) {
        puts("Bail out! This changes the kernel's settings, and runs only as a guest's init.");
        return EXIT_FAILURE;
    }
    mkdir("/proc", 0755);
    mount("proc", "/proc", "proc", 0, NULL);
    RUN(instructions_are_exact);
    RUN(set_up_is_not_counted);
    RUN(model_events_are_known);
    RUN(raw_codes_are_counted);
    RUN(ignored_event_is_empty);
    RUN(dead_pmu_is_empty);
    RUN(pmu_that_loses_events_is_empty);
    RUN(pmu_that_adds_events_is_empty);
    RUN(zero_from_a_working_event_is_kept);
    RUN(twelve_events_take_several_passes);
    RUN(groups_shrink_to_fit);
    RUN(starved_event_is_empty);
    RUN(unsupported_event_spoils_no_other);
    RUN(refusal_names_the_setting);
    RUN(advised_setting_is_enough);
    RUN(kernel_event_names_a_lower_setting);
    RUN(lower_setting_is_enough);
    RUN(blocked_call_names_seccomp);
    print_counts("floor direct", 1);
    print_counts("quick send", 3);
    print_counts("slow send", 8);
    printf("1..%d\n", tests_run);
    fflush(stdout);
    return reboot(RB_POWER_OFF);
}
