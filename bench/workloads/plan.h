/* Building a synthetic workload: classes, methods, and the messages that a pass sends. */
#pragma once

#include "bench/sites/loops.h"
#include "bench/workloads/workload.h"
#include <glib.h>

/* The sends in a pass, unless a workload's are slow. */
enum { PLAN_SENDS = 32768 };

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

/* Becomes the trial's state. */
struct plan *plan_new(struct trial *trial, enum loop_kind kind);

/* These have names of their own, and a class is registered. Nil makes a root class. */
SEL new_selector(void);
void new_selectors(SEL *selectors, size_t count);
Class new_class(Class superclass);
/* For a workload that makes thousands, and times no first send. */
Class new_class_of_many(Class superclass);
id new_object(Class cls);

/* A body that the plan has not used yet, or not for BODY_COUNT calls. */
uint32_t plan_body(struct plan *plan);
/* Adds a method with a new body, and returns the body's number. */
uint32_t plan_method(struct plan *plan, Class cls, SEL selector);
/* Adds methods that nothing sends. */
void plan_fill(struct plan *plan, Class cls, uint32_t count);
uint32_t plan_random(struct plan *plan, uint32_t limit);

/* Adds a message that must reach `body`. `site` matters to LOOP_MANY_SITES, and wraps round. */
struct message *plan_message(struct plan *plan, uint32_t site, id receiver, SEL selector,
                             uint32_t body);
/* Forgets the messages and their order, but keeps the sites. */
void plan_clear(struct plan *plan);
/* Repeats the order until a pass has at least `sends`, and tells the trial what to expect. */
void plan_finish(struct plan *plan, uint32_t sends);
/* The checksum after the order has been sent once more. */
uint64_t plan_expect(const struct plan *plan, uint64_t checksum);

uint64_t plan_pass(struct trial *trial);

/* A function of any type, as an IMP. */
#define AS_IMP(function) ((IMP)(void (*)(void))(function))
