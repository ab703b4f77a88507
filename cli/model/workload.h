/* What is sent: a synthetic workload, a trace or a whole program. Strings are interned. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define TRACE_MEAN "geomean-traces"

/* A user's own programs are named command-NAME, so that they are never taken for these. */
#define SHIPPED_PROGRAM "program-"

/* An entry of the manifest's "workloads". */
struct workload_facts {
    const char *name;
    const char *kind;      /* "trace", "program", "mean", or what a named workload stresses. */
    const char *family;    /* The points of one curve share it. */
    const char *parameter; /* What varies along the curve, such as "classes"; or "". */
    double value;          /* Where this point lies on it, or NAN. */
    const char *hash;      /* Equal hashes mean equal work. */
    const char *summary;
    const char *reference; /* What a program is set against. NULL or "" stands for gcc. */
};

static inline bool is_trace(struct workload_facts facts)
{
    return g_str_equal(facts.kind, "trace");
}

static inline bool is_program(struct workload_facts facts)
{
    return g_str_equal(facts.kind, "program");
}

#define COLD_SUFFIX "-cold"
#define PRESSURE_KIND "pressure"

/* Traces or programs that belong together. Its name chooses them, and geomean-NAME is their mean,
 * a workload of the kind "mean". */
struct suite {
    const char *name;
    const char *kind;
    const char *language; /* Its folder, and the second word of its members' names; or "". */
    const char *title;
};

/* In the order of a report. Ends with a null name. */
extern const struct suite suites[];

/* The suite that a trace, a program or a mean belongs to, or NULL. A user's go with the first of
 * their kind. */
const struct suite *suite_of(struct workload_facts facts);
/* The rebuilt programs' suite also has members of another. */
bool suite_has(const struct suite *suite, struct workload_facts facts);
bool can_be_rebuilt(const char *workload);
const char *suite_mean(const struct suite *suite);
bool is_mean(const char *workload);
/* A program that we wrote is no evidence of what programs do, so it is left out of the means. */
bool is_our_own(const char *workload);

/* One that can be measured. It lives as long as the process. */
struct workload_entry {
    struct workload_facts
        facts;            /* The hash of a trace or program is "" until it has been opened. */
    const char *argument; /* The name, or the absolute path of a trace, recipe or program. */
    /* For one in a user's C file, whose argument is PATH:NAME: its copy in build/user/. */
    const char *target;
    bool usual;       /* In `make bench`. */
    bool is_replayed; /* A trace, or one of the next two ways to time it. */
    bool is_cold;
    uint32_t pressure;
    const char *size;           /* For a recipe that was named as NAME.sh:SIZE, or NULL. */
    const char *const *command; /* For a program that has no recipe. */
};
