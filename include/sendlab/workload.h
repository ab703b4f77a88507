/* A workload builds classes and methods, and plans the messages that a timed pass sends to them.
 * examples/workload.c is a short one.
 *
 * It is compiled for each runtime, and may also call what <objc/runtime.h> declares. Each method
 * has a numbered body, which leaves its own mark on a checksum. The workload says which body each
 * message must reach from what it built, and never asks the runtime: the floor's runtime hands out
 * distinct classes and selectors, and remembers nothing. */
#ifndef SENDLAB_WORKLOAD_H
#define SENDLAB_WORKLOAD_H

#include <objc/runtime.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One workload at one point of its curve, in one process; and the messages of its pass. */
struct trial;
struct plan;

/* What only some runtimes have. */
enum feature {
    FEATURE_RESOLVER = 1 << 0,
    FEATURE_FORWARDING = 1 << 1,
    FEATURE_CATEGORIES = 1 << 2,
};

enum { WORKLOAD_MOST_POINTS = 16 };

/* Only family, create and pass are required. */
struct workload {
    const char *family; /* The name; a curve's points are called FAMILY-VALUE. */
    const char *kind;   /* What reports group by. The default is the family. */
    const char *summary;
    const char *favours;
    const char *parameter;                 /* The curve's axis. */
    uint32_t points[WORKLOAD_MOST_POINTS]; /* Ends at the first 0. */
    uint32_t needs;                        /* Features. */
    /* Each pass leaves classes or methods behind, so a slice is one pass for every subject. */
    bool grows;

    /* Builds the classes and the plan, and sends nothing. */
    void (*create)(struct trial *trial);
    /* Once before the first pass, and before every pass. Neither is timed. */
    void (*start)(struct trial *trial);
    void (*prepare)(struct trial *trial);
    /* The timed part: the same work each time, for about a millisecond. Returns the checksum. */
    uint64_t (*pass)(struct trial *trial);

    /* Only for those that come with sendlab. */
    uint32_t version;       /* From 1. Raise it when the work changes. */
    uint32_t default_point; /* The one in `make bench`: 1 if there is no curve. */
    /* The census, run at most once and straight after `create`. The default is a pass. */
    uint64_t (*whole)(struct trial *trial);
    /* After `start`: makes a pass one stretch of itself, counted from 1; 0 is all of it. */
    void (*select)(struct trial *trial, uint32_t stretch);
};

/* Registers a workload. A file may have several. */
#define WORKLOAD(identifier, ...)                                                                  \
    static const struct workload identifier = {__VA_ARGS__};                                       \
    static const struct workload *const identifier##_entry                                         \
        __attribute__((used, section("sendlab_workloads"))) = &identifier

/* The point on the curve, or 0. */
uint32_t trial_point(const struct trial *trial);

/* These have names of their own, and a class is registered. Nil makes a root class. */
SEL new_selector(void);
void new_selectors(SEL *selectors, size_t count);
Class new_class(Class superclass);
/* For a workload that makes thousands, and times no first send. */
Class new_class_of_many(Class superclass);
id new_object(Class cls);

/* The call sites that send a plan's messages. */
enum loop_kind {
    LOOP_ONE_SITE,
    LOOP_CHAIN, /* Each result picks the next of the first LOOP_CHAIN_LINKS messages. */
    LOOP_SUPER, /* The search starts where plan_super says. */
    LOOP_NIL,   /* Every receiver is nil. */
    LOOP_MANY_SITES,
};

enum { LOOP_SITE_COUNT = 64, LOOP_CHAIN_LINKS = 8 };

/* The sends in a pass, unless a workload's are slow. */
enum { PLAN_SENDS = 32768 };

/* A trial has one plan. */
struct plan *plan_new(struct trial *trial, enum loop_kind kind);
/* A number below `limit`. It comes from the run's seed, so it is the same for every subject. */
uint32_t plan_random(struct plan *plan, uint32_t limit);

/* Adds a method with a new body, and returns the body's number. */
uint32_t plan_method(struct plan *plan, Class cls, SEL selector);
/* Adds methods that nothing sends. */
void plan_fill(struct plan *plan, Class cls, uint32_t count);
/* A new body, and a body's IMP, for a call such as class_replaceMethod. They recur after 65,536. */
uint32_t plan_body(struct plan *plan);
IMP plan_imp(uint32_t body);
/* With offsets, as a compiler writes them. GCC's runtime finds no two encodings equal without, and
 * would keep a new selector for every method. */
#define BODY_TYPES "Q24@0:8Q16"

/* Adds a message that must reach `body`. `site` matters to LOOP_MANY_SITES, and wraps round. */
struct message *plan_message(struct plan *plan, uint32_t site, id receiver, SEL selector,
                             uint32_t body);
/* Puts a message, counted from 0, next in the order. With no order, each is sent in turn. */
void plan_send(struct plan *plan, uint32_t message);
void plan_super(struct plan *plan, Class start);
/* Comes last. Repeats the order until a pass has at least `sends`, and works out its checksum. */
void plan_finish(struct plan *plan, uint32_t sends);
/* Forgets the messages and their order, so that `prepare` can plan anew. */
void plan_clear(struct plan *plan);

/* Sends the plan: the usual `pass`. */
uint64_t plan_pass(struct trial *trial);

#endif
