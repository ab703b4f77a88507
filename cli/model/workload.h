/* What is sent: a synthetic workload, a trace or a whole program. Strings are interned. */
#ifndef SENDLAB_CLI_MODEL_WORKLOAD_H
#define SENDLAB_CLI_MODEL_WORKLOAD_H

#include <glib.h>
#include <stdbool.h>

/* The workloads whose rows are geometric means over the run's others. Their kind is "mean". */
#define TRACE_MEAN "geomean-traces"
#define PROGRAM_MEAN "geomean-programs"

static inline bool is_mean(const char *workload)
{
    return g_str_equal(workload, TRACE_MEAN) || g_str_equal(workload, PROGRAM_MEAN);
}

/* A shipped trace of a program that we wrote is no evidence of what programs do, so it is left out
 * of the mean. */
static inline bool is_own_trace(const char *workload)
{
    return g_str_has_prefix(workload, "trace-ours-");
}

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
};

static inline bool is_trace(struct workload_facts facts)
{
    return g_str_equal(facts.kind, "trace");
}

static inline bool is_program(struct workload_facts facts)
{
    return g_str_equal(facts.kind, "program");
}

/* One that can be measured. It lives as long as the process. */
struct workload_entry {
    struct workload_facts
        facts;                  /* The hash of a trace or program is "" until it has been opened. */
    const char *argument;       /* The name, or the absolute path of a trace, recipe or program. */
    bool usual;                 /* In `make bench`. */
    const char *const *command; /* For a program that has no recipe. */
};

#endif
