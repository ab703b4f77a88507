/* Measuring subjects on workloads through their workers (docs/method.md, bench/protocol.h).
 *
 * A wrong result, a crash or a hang exits with status 1, and bad input with status 2. Subjects and
 * workloads live as long as the process. */
#ifndef SENDLAB_CLI_MEASURE_MEASURE_H
#define SENDLAB_CLI_MEASURE_MEASURE_H

#include "cli/build/workspace.h"
#include "cli/model/results.h"

/* What one worker measures. To measure another revision, copy it and change `root` and `label`. */
struct subject {
    const char *label; /* In messages. */
    const char *root;  /* The tree that it is built in. */
    const struct backend *backend;
    const char *path;
    const char *link;  /* "shared" or "static" */
    const char *probe; /* "C" or "assembly"; "" for the floor and the peers. */
    const char *summary;
    bool counted; /* Built with FLAVOR=counted. */
};

struct workload_entry {
    struct workload_facts facts; /* A trace's hash is "" until a worker has opened it. */
    const char *argument;        /* For the worker: the name, or a trace's absolute path. */
    bool usual;                  /* In `make bench`. */
};

/* Builds the floor's worker in a tree and returns its --describe, which is kept. */
const json_t *catalogue_of(const char *root);
/* The same for one of a tree's back ends. */
const json_t *description_of(const char *root, const struct backend *backend, const char *link);
/* Whether the floor's worker is there, so that the catalogue comes at once. */
bool catalogue_is_built(const char *root);
/* Why a peer is not there, or NULL if it is. */
const char *peer_absence(const char *root, const char *name);
/* The OS index of the CPU that suits measuring best. */
int best_cpu(const char *root);

/* Back ends by name or path, or by group: usual, core, twins, variants, peers and all. */
GPtrArray *backends_choose(const GPtrArray *names);
/* Workloads by name, family or path, or by group: usual, traces, programs and all. */
GPtrArray *workloads_choose(const GPtrArray *names);
/* Adds it unless it is there. Exits if another has its name. */
void workloads_add(GPtrArray *chosen, struct workload_entry *entry);
GPtrArray *workloads_known(void);

/* The floor, then each back end on each of its own paths that is in `paths` (NULL for all). Peers
 * are always shared. The workers are built. */
GPtrArray *subjects_choose(const char *root, const GPtrArray *backends, const GPtrArray *paths,
                           const char *link);
/* Builds their workers, each in its own tree. */
void subjects_build(const GPtrArray *subjects);
/* The worker's Make target, relative to the subject's root. The caller frees it. */
char *subject_target(const struct subject *subject);

/* The path, version and hash of the library that its built worker loads. */
json_t *subject_library(const struct subject *subject);

/* Sends one `op` of the protocol to a fresh worker of each subject, several at a time, so it is for
 * exact figures only. Returns the answers in order, each with "metrics" or "empty", and "hash". */
json_t *measure_exactly(const GPtrArray *subjects, struct workload_entry *workload, uint64_t seed,
                        const char *op);

struct schedule {
    uint64_t seed;
    int cpu;
    uint32_t rounds; /* In a process set; even, since every other round runs backwards. */
    uint32_t slice_nanoseconds;
    /* Workers for the floor, each with a layout of its own; 0 means 1. Their median is its time. */
    uint32_t floors;
    /* A slice is at least one pass, however long. With this, a worker that has been timed for twice
     * its share of a set sits out the remaining rounds. */
    bool rest_the_slow;
    /* Counters to read in each set: NULL for none, and empty for the usual ones. */
    const GPtrArray *counters;
};

enum { USUAL_SETS = 10, USUAL_FLOORS = 4, USUAL_ROUNDS = 16, USUAL_SLICE_NANOSECONDS = 500000 };

/* The paired slices of some subjects on one workload. Subjects are given by their index. */
struct timing;

struct timing *timing_new(const GPtrArray *subjects, struct workload_entry *workload,
                          const struct schedule *schedule);
void timing_free(struct timing *timing);
/* Runs one more process set. Take turns between workloads, so that a noisy minute costs each of
 * them one sample. */
void timing_add_set(struct timing *timing);

/* Why the subject cannot run this workload, or NULL if it can. */
const char *timing_empty(const struct timing *timing, guint subject);
/* The workload's hash according to this subject's worker. */
const char *timing_hash(const struct timing *timing, guint subject);
/* Arrays of one double a set, for the caller to free; of length 0 if a subject is empty. Each is a
 * median over rounds: of nanoseconds a send, or of the ratio within a round. */
GArray *timing_times(const struct timing *timing, guint subject);
GArray *timing_ratios(const struct timing *timing, guint subject, guint baseline);
/* For each set, the protocol's "metrics". */
const json_t *timing_counts(const struct timing *timing, guint subject);

#endif
