/* Measurements as they were taken, from which every row is worked out. */
#pragma once

#include "cli/base/lists.h"
#include "cli/model/subject.h"

enum { MOST_SETS = 10000 };

/* One subject's part in a set. Strings are interned. */
struct measurement {
    struct subject_id id;
    const char *hash;  /* Of the workload, as this subject ran it. */
    const char *empty; /* Why it cannot run the workload, or "". */
    GArray *times;     /* A double for each round until it sat out. */
    GArray *sibling;   /* For each of those, the greater reading on either side of it; or none. */
    double seconds;    /* Of CPU time that it took, setting up included. */
    json_t *figures;   /* Counts and memory: [{metric, value, unit, source, note}]. */
};

/* Fresh processes of several subjects, taking turns on one workload. */
struct process_set {
    const char *workload;
    uint32_t
        number; /* From 1. Sets of one number ran at about the same time. Exact counts have 0. */
    uint32_t batch;          /* Of the subjects, if they were too many to take turns together. */
    uint32_t stretches;      /* Round N ran stretch N modulo this. At least 1. */
    GArray *sibling;         /* A reading of the core's other thread for each round, or none. */
    GPtrArray *measurements; /* Of struct measurement. */
};

struct process_set *set_new(const char *workload, uint32_t number);
void set_free(void *set);
struct measurement *set_add_measurement(struct process_set *set, struct subject_id subject);
/* NULL if the subject took no part. */
const struct measurement *set_measurement(const struct process_set *set, struct subject_id subject);

/* The workload's hash according to the first measurement that has one, or "". */
const char *set_hash(const struct process_set *set);

/* As a line of sets.jsonl, and back. set_parse returns NULL for anything else. */
void set_append_line(GString *text, const struct process_set *set);
struct process_set *set_parse(const char *line);
