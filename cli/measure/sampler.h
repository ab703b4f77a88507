/* The one sampler (docs/method.md). A batch is the subjects that are timed together on a workload,
 * and each process set of it gives one sample. Batches take turns, so that a noisy minute costs
 * each of them one.
 *
 * A wrong result, a crash or a hang exits with status 1, and bad input with status 2. */
#pragma once

#include "cli/model/destination.h"

enum { MOST_CPU = 65535, NO_CPU };
enum { USUAL_SETS = 10, USUAL_ROUNDS = 16, USUAL_SLICE_NANOSECONDS = 500000 };

/* What goes on within a set. */
struct schedule {
    uint32_t seed;
    uint32_t cpu;    /* By its OS index. */
    uint32_t rounds; /* Even, since every other round runs backwards. */
    uint32_t slice_nanoseconds;
    bool interleaves; /* Runs of the user's own program may take turns, as a shipped one's do. */
    /* Counters to read in the first sets: NULL for none, and empty for the usual ones. */
    const GPtrArray *counters;
};

/* A subject in a batch, and how far it has been sampled. */
struct member {
    const struct subject *subject;
    bool is_baseline; /* It runs whenever another does. */
    bool is_empty;
    bool is_urgent;        /* While any member of any batch is, those that are not wait. */
    uint32_t sets, wanted; /* That it has, and that it is to have before the next look. */
    double seconds;

    /* Within a set. */
    const char *search_path; /* The setting that gives a program its library. */
    struct measurement *measurement;
    struct worker *worker;
    double timed; /* Nanoseconds. */
};

static inline bool needs_more(const struct member *member)
{
    return !member->is_empty && member->sets < member->wanted;
}

struct batch {
    struct workload_entry *workload;
    GPtrArray *members;
    uint32_t index; /* Among the batches of its workload. */
    uint32_t last_set;
    struct program *program; /* NULL where workers run the workload. */
};

/* Prepares a whole program, whose subjects have shared libraries. The first that can run
 * it is its reference, and one that cannot is empty. The subjects' workers must be built. */
struct batch *batch_new(struct workload_entry *workload);
void batch_enter(struct batch *batch, const struct subject *subject, bool is_baseline);
void batch_free(void *batch);
/* Learns what a batch's program should do, unless that is known. The sampler sees to it. */
void choose_reference(const struct batch *batch);

/* For the sampler: these take one set, of the `members` in the order that `random` has shuffled. */
void time_workers(const struct batch *batch, struct process_set *set, GPtrArray *members,
                  const struct schedule *schedule, GRand *random);
void time_programs(const struct program *program, const struct process_set *set, GPtrArray *all,
                   const struct schedule *schedule);
void shuffle(GPtrArray *items, GRand *random);

struct sampler {
    struct results *results;         /* Takes the sets. It goes on from those that it has. */
    struct destination *destination; /* Keeps them meanwhile, or is NULL. */
    struct schedule schedule;
    uint32_t most_sets;
    int64_t deadline; /* By g_get_monotonic_time, or 0. Each batch gets one set even so. */
    /* How many sets a member should have when this is next asked; no more than it has, if it is
     * done. Without this, each gets `most_sets`. */
    uint32_t (*sets_wanted)(const struct sampler *sampler, const struct batch *batch,
                            const struct member *member);
    /* Says which members are urgent, whenever each batch has had its turn. May be NULL. */
    void (*review)(const struct sampler *sampler, const GPtrArray *batches);
    const void *context;
};

void sampler_keep(const struct sampler *sampler, struct process_set *set);
void sampler_run(const struct sampler *sampler, const GPtrArray *batches);

/* Sends one `op` of the protocol to a fresh worker of each subject. The measurements of the set
 * that it returns are in the subjects' order. */
struct process_set *measure_exactly(const GPtrArray *subjects, struct workload_entry *workload,
                                    uint64_t seed, const char *op);
/* One of a subject's counts, or NAN. */
double census_figure(const struct process_set *set, const struct subject *subject,
                     const struct metric *metric);
/* Gives the misses in a census of these subjects their range over other placements of the keys. */
void measure_placements(const struct process_set *census, const GPtrArray *subjects,
                        struct workload_entry *workload, uint64_t seed);

/* Senses the core's other thread, which in a virtual machine belongs to a stranger. Takes a few
 * microseconds. The reading rises, by up to twice, while the sibling is busy, and does not depend
 * on the clock's speed. Its least value depends on the CPU. */
double sibling_read(void);

/* Which sites, selectors and classes of a trace two back ends treat most differently: as
 * docs/tuning.md has it for the manifest, or NULL if they cannot both be counted there. Their
 * counted workers must be built. */
json_t *attribute_difference(const struct subject *const subjects[2],
                             struct workload_entry *workload, uint64_t seed);
/* The instructions that two libraries run most differently: [{function, text, per_send: [A, B]}].
 * NULL without callgrind, and where a hit runs outside the library. */
json_t *differing_instructions(const struct subject *const subjects[2],
                               struct workload_entry *workload, uint64_t seed);
