/* A trace's classes, sites and bodies, set up in the runtime that is being measured. */
#pragma once

#include "bench/replay/pool.h"
#include "bench/workloads/workload.h"
#include "recording/format/model.h"

struct replica {
    const struct trace *trace;
    struct trace_model *model; /* Holds numbers in the pool of bodies, and not the trace's. */
    uint32_t first_body;
    uint32_t placement; /* See placement.h. */
    bool models_a_vm;
    Class *sides;
    id *receivers;
    SEL *selectors;
    uint32_t *versions; /* For each selector: from 1, and raised by each change to it. */
    const void **sites; /* For each step. */
    /* The changes that can invalidate something. The others come with their class, in advance. */
    GPtrArray *late_changes;
};

/* Sends nothing. Sets the trial's bytes, or fails if its sites cannot be made. */
bool replica_build(struct replica *replica, const struct trace *trace, struct trial *trial,
                   GError **error);

/* A change to one class of the runtime. What to call is decided once, when it is planned, and it
 * does not refer to the trace, so a timed window can make it again and again. */
struct class_change {
    void (*make)(const struct class_change *change); /* NULL if there is nothing to do. */
    Class side;
    Class copy_holder; /* Nil, or a second class that needs the method. */
    SEL selector;
    IMP imp;
    uint64_t key;
};

static inline void change_make(const struct class_change *change)
{
    if (change->make)
        change->make(change);
}

/* Makes a change in the model, and returns the runtime's. One that is repeated has been made
 * before, and now switches its method between two bodies. */
struct class_change replica_plan_change(const struct replica *replica,
                                        const struct trace_change *change, bool is_repeated);
/* Makes a change in the runtime and in the model. */
void replica_change(const struct replica *replica, const struct trace_change *change);

/* Describes one of the trace's steps as the model now stands, and returns the result it expects. */
uint64_t replica_step(const struct replica *replica, uint32_t index, struct replay_step *step);
