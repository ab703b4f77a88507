/* A run in memory (docs/formats.md).
 *
 * Every string is interned, so it lives as long as the process; none is NULL. A number that was not
 * measured is NAN, and the row's note says why. */
#pragma once

#include "cli/base/estimate.h"
#include "cli/model/metric.h"
#include "cli/model/sets.h"
#include "cli/model/workload.h"

enum { RESULTS_FORMAT = 1, MOST_SHARDS = 10000 };

struct row {
    const char *workload;
    struct subject_id subject;
    const struct metric *metric;
    struct estimate figure;
    const char *unit, *source, *note;
    GArray *samples; /* Or NULL. */
};

/* Samples are an array of doubles, indexed by the number of their set, with NAN in the gaps. */
GArray *samples_new(void);
double sample_at(const GArray *samples, uint32_t set);
void sample_put(GArray *samples, uint32_t set, double value);

struct results {
    json_t *manifest;
    GPtrArray *rows;   /* struct row, in the file's order */
    GHashTable *index; /* Of the rows, for results_find. */
    GHashTable *sets;  /* By workload, for results_sets. */
};

struct results *results_new(void);
void results_free(struct results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* These copy. NULL stands for "". Returns NULL, adding nothing, if the row is there already. */
struct row *results_add_row(struct results *results, struct row row);
void results_add_workload(struct results *results, struct workload_facts facts);
/* Takes the set over. */
void results_add_set(struct results *results, struct process_set *set);

/* NULL if there is no such row. */
struct row *results_find(const struct results *results, const char *workload,
                         struct subject_id subject, const struct metric *metric);
/* The figure of that row, or NAN. */
struct estimate results_estimate(const struct results *results, const char *workload,
                                 struct subject_id subject, const struct metric *metric);
/* A workload's struct process_set, in the order of measuring. */
GPtrArray *results_sets(const struct results *results, const char *workload);
/* The struct subject_id of those that ran a workload. The caller frees the array. */
GArray *results_subjects(const struct results *results, const char *workload);
/* A workload that the manifest does not list has only its name. */
struct workload_facts results_workload(const struct results *results, const char *name);
/* The ratio of a workload's time to the floor's, or for a program to its reference's. */
const struct metric *results_usual_ratio(const struct results *results, const char *workload,
                                         const struct metric *time);
/* The entry of the manifest's "backends", or NULL: {name, role, summary, probes}, and for a point
 * of a sweep {base, parameters: {NAME: "value"}}. */
json_t *results_backend(const struct results *results, const char *name);
bool results_has_role(const struct results *results, const char *backend, enum backend_role role);
/* "C" or "assembly"; "" for the floor and the peers. A `time` row's note says the same. */
const char *results_probe(const struct results *results, struct subject_id subject);
/* The manifest of the machine that measured a workload. In a merged folder it has a "name", and the
 * workload's own ends in @NAME. */
json_t *results_machine(const struct results *results, const char *workload);
/* A field of the manifest by its dotted path, such as "machine.cpu"; NULL or "" if it is absent. */
const json_t *results_field(const struct results *results, const char *field);
const char *results_text(const struct results *results, const char *field);

/* `row`, with the metric, value, range, unit, source and note of one of a measurement's figures. */
struct row row_with_figure(struct row row, const json_t *figure);

/* Loops in which `const char *key` goes over an object's keys, in order, and `json_t *item` over an
 * array. Anything else has none. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration can have none.
#define FOR_EACH_KEY(key, object)                                                                  \
    for (const char *key = json_object_iter_key(json_object_iter(object)); key;                    \
         key = json_object_iter_key(json_object_iter_next(object, json_object_key_to_iter(key))))
#define FOR_EACH_JSON(item, array)                                                                 \
    for (json_t * item, *item##_array = (json_t *)(array); item##_array; item##_array = NULL)      \
        for (size_t item##_index = 0; (item = json_array_get(item##_array, item##_index));         \
             item##_index++)
// NOLINTEND(bugprone-macro-parentheses)

/* A string member of an object, interned; "" if there is none. */
const char *json_text(const json_t *object, const char *key);
/* A numeric member, or NAN. */
double json_number(const json_t *object, const char *key);
/* The object in an array that has this "name", or NULL. */
json_t *json_named(const json_t *entries, const char *name);
struct workload_facts workload_facts_of(const json_t *entry);
