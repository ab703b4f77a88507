/* How a workload is defined. Any file in bench/workloads/ that says WORKLOAD(...) adds one.
 *
 * Workloads use the public runtime API, and are compiled with each runtime's adapter. They
 * work out the checksum that they expect from what they built, never by asking the runtime: the
 * floor's runtime (floor.c) hands out distinct classes and selectors and remembers nothing.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What only some runtimes have. */
enum feature {
    FEATURE_RESOLVER = 1 << 0,
    FEATURE_FORWARDING = 1 << 1,
    FEATURE_CATEGORIES = 1 << 2,
};

/* One workload at one point of its curve, in one process. */
struct trial {
    /* Given by the worker. */
    uint32_t value;        /* The point on the curve. */
    const char *file;      /* The trace, for replay_workload. */
    uint64_t seed;         /* Decides what is sent. */
    uint64_t layout;       /* Decides which sites and bodies do it; must not change the work. */
    const char *condensed; /* Where a shorter form of the trace may be kept, or NULL. */
    uint32_t stretches;    /* How many parts `select` is to divide a pass into, or 0. */
    bool calls_directly;   /* For the floor on a trace: be the bound instead. */
    uint32_t pressure;     /* For a trace: a level for pressure_step, or 0. */
    bool is_cold;          /* For a trace: `whole` is timed, and each call plays one more part. */
    uint32_t cold_parts;   /* Played so far. */
    /* While it is: the clock stands still, and this starts and stops it. Otherwise NULL. */
    void (*run_clock)(void *clock, bool is_running);
    void *clock;
    uint32_t cpu_count;
    /* Pins the calling thread to the index-th best CPU. The measuring thread has index 0. */
    bool (*place_thread)(uint32_t index);
    /* Or NULL. A trace's `whole` calls it after each send, with the number of its step. */
    void (*after_send)(uint32_t step, bool is_to_nil);

    /* Set by the workload, outside the timed part. */
    void *state;
    uint64_t sends;      /* In the next `pass`, or in the `whole` that has just run. */
    uint64_t queries;    /* Those of the sends in `whole` that only ask for a method. */
    uint64_t expected;   /* The checksum of that pass, or of `whole`. */
    uint64_t cell_bytes; /* Of the call sites in use. */
    uint64_t code_bytes; /* Likewise. */
    bool threaded;       /* Other threads take part, so no count is exact. */
    const char *error;   /* Bad input: a message that names the file and the cause. */
    const char *empty;   /* Why this cannot be measured here. */
};

enum { WORKLOAD_MOST_POINTS = 16 };

struct workload {
    const char *family; /* The name; a curve's points are called FAMILY-VALUE. */
    uint32_t version;   /* From 1. Raise it when the work changes; runs compare only within one. */
    const char *kind;   /* What reports group by. */
    const char *summary;
    const char *favours;
    const char *parameter;                 /* The curve's axis, or NULL. */
    uint32_t points[WORKLOAD_MOST_POINTS]; /* Ends at the first 0. */
    uint32_t default_point;                /* The one in `make bench`: 1 if there is no curve. */
    uint32_t needs;                        /* Features. */
    /* Each pass leaves classes or methods behind, so a slice is one pass for every subject. */
    bool grows;

    /* Builds the classes, and sends nothing: a peer's memory is its heap growth after this. */
    void (*create)(struct trial *trial);
    /* Optional: the census, run at most once and straight after `create`. The default is a pass. */
    uint64_t (*whole)(struct trial *trial);
    /* Optional: once, before the first pass, whether or not `whole` ran. */
    void (*start)(struct trial *trial);
    /* Optional: before every pass, untimed. */
    void (*prepare)(struct trial *trial);
    /* Optional, after `start`: makes a pass one stretch of itself, counted from 1; 0 is all of it.
     */
    void (*select)(struct trial *trial, uint32_t stretch);
    /* The timed part: the same work each time, for about a millisecond. Returns the checksum. */
    uint64_t (*pass)(struct trial *trial);
};

#define WORKLOAD(identifier, ...)                                                                  \
    static const struct workload identifier = {__VA_ARGS__};                                       \
    static const struct workload *const identifier##_entry                                         \
        __attribute__((used, section("sendlab_workloads"))) = &identifier

/* Runs trial->file. Its version is that of the way in which traces are replayed. */
extern const struct workload replay_workload;
