/* A run in memory, and its folder: manifest.json, samples.csv and summary.csv (docs/formats.md).
 *
 * Every string is interned, so it lives as long as the process; none is NULL. A number that was not
 * measured is NAN, and the row's note says why. */
#ifndef SENDLAB_CLI_RESULTS_H
#define SENDLAB_CLI_RESULTS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { RESULTS_FORMAT = 1, MOST_SETS = 10000 };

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

struct row {
    const char *workload, *backend, *path, *metric;
    double value, low, high;
    const char *unit, *source, *note;
};

/* One process set's value of a row. */
struct sample {
    const char *workload, *backend, *path, *metric;
    uint32_t set;
    double value;
};

struct results {
    json_t *manifest;
    GPtrArray *rows;    /* struct row, in the file's order */
    GPtrArray *samples; /* struct sample; none if the folder has no samples.csv */
    GHashTable *index;  /* Of the rows, for results_find. */
};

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

struct results *results_new(void);
void results_free(struct results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* These copy. NULL stands for "". Returns NULL, adding nothing, if the row is there already. */
struct row *results_add_row(struct results *results, struct row row);
void results_add_sample(struct results *results, struct sample sample);
void results_add_workload(struct results *results, struct workload_facts facts);

/* NULL if there is no such row. */
const struct row *results_find(const struct results *results, const char *workload,
                               const char *backend, const char *path, const char *metric);
/* A workload that the manifest does not list has only its name. */
struct workload_facts results_workload(const struct results *results, const char *name);
/* The entry of the manifest's "backends", or NULL: {name, role, summary, probes}, and for a point
 * of a sweep {base, parameters: {NAME: "value"}}. */
json_t *results_backend(const struct results *results, const char *name);
/* "C" or "assembly"; "" for the floor and the peers. A `time` row's note says the same. */
const char *results_probe(const struct results *results, const char *backend, const char *path);
/* A field of the manifest by its dotted path, such as "machine.cpu"; NULL or "" if it is absent. */
const json_t *results_field(const struct results *results, const char *field);
const char *results_text(const struct results *results, const char *field);

/* A string member of an object, interned; "" if there is none. */
const char *json_text(const json_t *object, const char *key);
/* The object in an array that has this "name", or NULL. */
json_t *json_named(const json_t *entries, const char *name);
struct workload_facts workload_facts_of(const json_t *entry);

/* Exits with status 2, naming the file, the line and the cause, if the folder cannot be read. */
struct results *results_read(const char *folder);
/* Writes the three files into a folder, which is usually a staged one. */
void results_write(const struct results *results, const char *folder);

#endif
