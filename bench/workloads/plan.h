/* The inside of a plan, for the workloads that need more than <sendlab/workload.h>. */
#pragma once

#include "bench/sites/loops.h"
#include "bench/workloads/workload.h"
#include <glib.h>

/* A trial's state. */
struct plan {
    struct trial *trial;
    GRand *random;    /* From the seed, so the same for every subject. */
    GArray *messages; /* Of struct message. */
    GArray *order;    /* Of uint32_t. If left empty, each message is sent in turn. */
    struct loop loop;
    loop_function run;
    enum loop_kind kind;
    uint32_t repeats; /* Of the order, in a pass. */
    uint32_t last_body;
    uint32_t first_site;
    void *own; /* The workload's. */
};

/* The checksum after the order has been sent once more. */
uint64_t plan_expect(const struct plan *plan, uint64_t checksum);

/* A function of any type, as an IMP. */
#define AS_IMP(function) ((IMP)(void (*)(void))(function))
