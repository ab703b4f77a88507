/* One worker process, and the lines of JSON that pass to and from it. */
#pragma once

#include "cli/model/results.h"

struct worker;

/* What the workers of a set have in common. */
struct opening {
    struct workload_entry *workload;
    uint32_t set; /* 0 if nothing is timed. */
    uint64_t seed;
    uint32_t layout;
    uint32_t placement; /* Of a trace's keys, for a census; 0 is the usual one. */
    uint32_t cpu;       /* For a timed set. */
    /* For a timed set, unless it is cold; otherwise 0. The keys are then drawn afresh. */
    uint32_t stretches;
};

/* Starts it and sends `open` without waiting, so that workers set up side by side. It waits only
 * for the one that condenses a trace for all. */
struct worker *worker_start(const struct subject *subject, const struct opening *opening,
                            struct measurement *measurement);
void worker_await_opening(struct worker *worker);
/* Takes the reference. */
void worker_send(struct worker *worker, json_t *request);
/* The next answer after that to `open`. Its hash, its figures or why it is empty also go into the
 * measurement. Any failure ends the command. */
json_t *worker_receive(struct worker *worker);
/* Also notes in the measurement how long it ran. */
void worker_stop(struct worker *worker);
