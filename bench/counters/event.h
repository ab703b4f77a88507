/* One perf event, and the counter that it serves. */
#pragma once

#include <perfmon/pfmlib_perf_event.h>
#include <stdbool.h>

/* Short names for generic events, which work on CPUs that libpfm4 has no tables for. */
struct named_counter {
    const char *name;
    const char *event;
    const char *summary;
    bool usual; /* Counted unless the user chooses. */
};

/* Ends with a null name. */
extern const struct named_counter named_counters[];

enum counter_state {
    COUNTER_WAITING,
    COUNTER_COUNTED,
    COUNTER_UNKNOWN,     /* No event has the name. */
    COUNTER_UNAVAILABLE, /* The machine cannot count it, will not, or counts it wrongly. */
};

/* Set the name, and leave the rest zero. */
struct counter {
    const char *name; /* A short name, or one of libpfm4's. */
    enum counter_state state;
    bool software;
    uint64_t value;
    char reason[200]; /* Why there is no value. */
};

struct counter_target {
    pid_t process; /* 0: this thread. Otherwise a child, with its own, from its next exec on. */
    int cpu;       /* Where the target is pinned, or -1. */
};

/* Leaves the counter without a value. Its reason is the two texts, joined. */
void counter_give_up(struct counter *counter, enum counter_state state, const char *reason,
                     const char *detail);

/* False if the counter has been given up. */
bool event_encode(struct counter *counter, struct counter_target target,
                  struct perf_event_attr *event);
/* Returns a descriptor, or -1. With a `leader` of -1 the event leads a group, and is stopped. */
int event_open(struct perf_event_attr *event, struct counter_target target, int leader);
/* Gives the counter up, for the errno with which it failed to open. */
void event_explain_refusal(struct counter *counter, struct counter_target target, int error);
/* What to do if that was the reason for `cycles`. */
const char *cure_for_counters(const char *reason, bool is_virtual);
/* Reads and closes. False if the event was not on the PMU throughout. */
bool event_close(int descriptor, uint64_t *value);

/* On a hybrid x86, points the event at the core PMU under `devices` that serves `cpu`. */
void event_choose_pmu(struct perf_event_attr *event, const char *name, const char *devices,
                      int cpu);

/* These check the PMU on `cpu`, where the thread is pinned unless that is -1. The first returns
 * what it got wrong on a loop whose counts are known, or NULL. */
const char *pmu_fault(int cpu);
/* Whether a loop that misses every cache and predictor moves this counter. */
bool event_can_be_provoked(const char *name, int cpu);
