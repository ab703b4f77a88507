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
    Class *sides;
    id *receivers;
    SEL *selectors;
    const void **sites; /* For each step. */
    const void *unanswered_site;
    /* The changes that can invalidate something. The others come with their class, in advance. */
    GPtrArray *late_changes;
};

/* Sends nothing. Sets the trial's bytes, or fails if its sites cannot be made. */
bool replica_build(struct replica *replica, const struct trace *trace, struct trial *trial,
                   GError **error);

/* Replaces a method that the side itself has, in the runtime alone. */
void replica_replace(Class side, SEL selector, IMP imp);

/* Nil, or a second class that needs the change, once the model has it. */
Class replica_copy_holder(const struct replica *replica, const struct trace_change *change);

/* Makes a change in the runtime and in the model. */
void replica_change(const struct replica *replica, const struct trace_change *change);

/* Describes one of the trace's steps as the model now stands, and returns the result it expects. */
uint64_t replica_step(const struct replica *replica, uint32_t index, struct replay_step *step);
