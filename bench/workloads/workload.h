/* What a worker and a workload tell each other, which <sendlab/workload.h> leaves opaque. */
#pragma once

#include <sendlab/workload.h>

struct trial {
    /* Given by the worker. */
    uint32_t value;   /* The point on the curve. */
    const char *file; /* The trace, for replay_workload. */
    uint64_t seed;    /* Decides what is sent. */
    uint64_t layout;  /* Decides which sites and bodies do it; must not change the work. */
    bool draws_keys;  /* For a trace: call keys_draw with `key_seed`, unless its own keys serve. */
    uint32_t key_seed;
    uint32_t placement;    /* For a trace: see replay/placement.h. */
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
    uint64_t queries;    /* Those of the sends in `pass` that only ask for a method. */
    uint64_t expected;   /* The checksum of that pass, or of `whole`. */
    uint64_t cell_bytes; /* Of the call sites in use. */
    uint64_t code_bytes; /* Likewise. */
    bool keys_can_move;  /* Another `placement` could give other misses. */
    bool threaded;       /* Other threads take part, so no count is exact. */
    const char *error;   /* Bad input: a message that names the file and the cause. */
    const char *empty;   /* Why this cannot be measured here. */
};

/* Runs trial->file. Its version is that of the way in which traces are replayed. */
extern const struct workload replay_workload;
