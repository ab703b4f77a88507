/* Loops whose events are known, and what an honest PMU makes of them. */

#include "bench/counters/event.h"
#include <inttypes.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

enum { ROUNDS = 200000, PROVOKING_BYTES = 1 << 20, PROVOKING_STRIDE = 4096 + 64 };

/* Interrupts add a few instructions. No core retires four taken branches in a cycle. */
static const struct expectation {
    const char *name;
    uint64_t least, most;
} expectations[] = {
    {"instructions", UINT64_C(2) * ROUNDS * 99 / 100, UINT64_C(2) * ROUNDS * 101 / 100},
    {"cycles", ROUNDS / 4, UINT64_C(100) * ROUNDS},
};

/* Two instructions a round. */
static void spin(void)
{
    uint64_t rounds = ROUNDS;
#ifdef __x86_64__
    __asm__ volatile("1: sub $1, %0\n jnz 1b" : "+r"(rounds) : : "cc");
#else
    __asm__ volatile("1: subs %0, %0, #1\n b.ne 1b" : "+r"(rounds) : : "cc");
#endif
}

static void evict(const volatile char *line)
{
#ifdef __x86_64__
    __asm__ volatile("clflush (%0)\n mfence" : : "r"(line) : "memory");
#else
    __asm__ volatile("dc civac, %0\n dsb ish" : : "r"(line) : "memory");
#endif
}

/* New pages miss the TLB, evicted lines miss the caches, and loops of random length miss the branch
 * predictor. The kernel, which serves the page faults, pushes this code out of its cache. */
static void provoke(void)
{
    char *block =
        mmap(NULL, PROVOKING_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return;
    uint32_t random = 1;
    for (size_t offset = 0; offset < PROVOKING_BYTES; offset += PROVOKING_STRIDE) {
        volatile char *line = block + offset;
        random = random * 1664525 + 1013904223;
        *line = (char)(random >> 30);
        evict(line);
        while (*line)
            --*line;
    }
    munmap(block, PROVOKING_BYTES);
}

/* False if the event cannot be counted just now. */
static bool count_on(int cpu, const char *name, void (*loop)(void), uint64_t *value)
{
    const struct counter_target here = {.cpu = cpu};
    struct counter counter = {.name = name};
    struct perf_event_attr event;
    const int descriptor = event_encode(&counter, here, &event) ? event_open(&event, here, -1) : -1;
    if (descriptor < 0)
        return false;
    ioctl(descriptor, PERF_EVENT_IOC_ENABLE, 0);
    loop();
    ioctl(descriptor, PERF_EVENT_IOC_DISABLE, 0);
    return event_close(descriptor, value);
}

const char *pmu_fault(int cpu)
{
    /* A process measures on one CPU, so one answer serves it. */
    static bool checked;
    static char fault[120];
    if (checked)
        return *fault ? fault : NULL;
    for (size_t index = 0; index < sizeof expectations / sizeof *expectations; index++) {
        const struct expectation *expected = &expectations[index];
        uint64_t value = 0;
        if (!count_on(cpu, expected->name, spin, &value))
            continue;
        checked = true;
        if (value < expected->least || value > expected->most) {
            snprintf(fault, sizeof fault, "it read %" PRIu64 " %s on a loop of %d instructions",
                     value, expected->name, 2 * ROUNDS);
            return fault;
        }
    }
    return NULL;
}

bool event_can_be_provoked(const char *name, int cpu)
{
    uint64_t value = 0;
    return count_on(cpu, name, provoke, &value) && value > 0;
}
