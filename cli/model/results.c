/* The model of a run: adding to it and looking things up. */
#include "cli/model/results.h"

#include <math.h>

static const char *intern(const char *text)
{
    return g_intern_string(text ? text : "");
}

static guint hash_row(const void *key)
{
    const struct row *row = key;
    return ((g_str_hash(row->workload) * 31 + g_str_hash(row->backend)) * 31 +
            g_str_hash(row->path)) *
               31 +
           g_str_hash(row->metric);
}

static gboolean same_row(const void *left, const void *right)
{
    const struct row *first = left;
    const struct row *second = right;
    return g_str_equal(first->workload, second->workload) &&
           g_str_equal(first->backend, second->backend) && g_str_equal(first->path, second->path) &&
           g_str_equal(first->metric, second->metric);
}

struct results *results_new(void)
{
    struct results *results = g_new(struct results, 1);
    results->manifest = json_pack("{si}", "format", RESULTS_FORMAT);
    results->rows = g_ptr_array_new_with_free_func(g_free);
    results->samples = g_ptr_array_new_with_free_func(g_free);
    results->index = g_hash_table_new(hash_row, same_row);
    return results;
}

void results_free(struct results *results)
{
    json_decref(results->manifest);
    g_hash_table_unref(results->index);
    g_ptr_array_unref(results->rows);
    g_ptr_array_unref(results->samples);
    g_free(results);
}

struct row *results_add_row(struct results *results, struct row row)
{
    const char **const texts[] = {&row.workload, &row.backend, &row.path, &row.metric,
                                  &row.unit,     &row.source,  &row.note};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
        *texts[index] = intern(*texts[index]);
    if (g_hash_table_contains(results->index, &row))
        return NULL;
    struct row *copy = g_memdup2(&row, sizeof row);
    g_ptr_array_add(results->rows, copy);
    g_hash_table_add(results->index, copy);
    return copy;
}

void results_add_sample(struct results *results, struct sample sample)
{
    const char **const texts[] = {&sample.workload, &sample.backend, &sample.path, &sample.metric};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
        *texts[index] = intern(*texts[index]);
    g_ptr_array_add(results->samples, g_memdup2(&sample, sizeof sample));
}

void results_add_workload(struct results *results, struct workload_facts facts)
{
    if (!json_object_get(results->manifest, "workloads"))
        json_object_set_new(results->manifest, "workloads", json_array());
    json_t *entry = json_pack("{ss ss ss ss ss}", "name", facts.name, "kind", intern(facts.kind),
                              "family", intern(facts.family), "hash", intern(facts.hash), "summary",
                              intern(facts.summary));
    if (*intern(facts.parameter)) {
        json_object_set_new(entry, "parameter", json_string(facts.parameter));
        json_object_set_new(entry, "value", json_real(facts.value));
    }
    json_array_append_new(json_object_get(results->manifest, "workloads"), entry);
}

const struct row *results_find(const struct results *results, const char *workload,
                               const char *backend, const char *path, const char *metric)
{
    const struct row key = {
        .workload = workload, .backend = backend, .path = path, .metric = metric};
    return g_hash_table_lookup(results->index, &key);
}

const char *json_text(const json_t *object, const char *key)
{
    return intern(json_string_value(json_object_get(object, key)));
}

json_t *json_named(const json_t *entries, const char *name)
{
    for (size_t index = 0; index < json_array_size(entries); index++) {
        json_t *entry = json_array_get(entries, index);
        if (g_strcmp0(json_string_value(json_object_get(entry, "name")), name) == 0)
            return entry;
    }
    return NULL;
}

struct workload_facts workload_facts_of(const json_t *entry)
{
    const json_t *value = json_object_get(entry, "value");
    return (struct workload_facts){
        .name = json_text(entry, "name"),
        .kind = json_text(entry, "kind"),
        .family = json_text(entry, "family"),
        .parameter = json_text(entry, "parameter"),
        .value = json_is_number(value) ? json_number_value(value) : (double)NAN,
        .hash = json_text(entry, "hash"),
        .summary = json_text(entry, "summary"),
    };
}

struct workload_facts results_workload(const struct results *results, const char *name)
{
    struct workload_facts facts =
        workload_facts_of(json_named(json_object_get(results->manifest, "workloads"), name));
    facts.name = intern(name);
    return facts;
}

json_t *results_backend(const struct results *results, const char *name)
{
    return json_named(json_object_get(results->manifest, "backends"), name);
}

const char *results_probe(const struct results *results, const char *backend, const char *path)
{
    return json_text(json_object_get(results_backend(results, backend), "probes"), path);
}

const json_t *results_field(const struct results *results, const char *field)
{
    g_auto(GStrv) keys = g_strsplit(field, ".", -1);
    const json_t *value = results->manifest;
    for (char **key = keys; *key; key++)
        value = json_object_get(value, *key);
    return value;
}

const char *results_text(const struct results *results, const char *field)
{
    return intern(json_string_value(results_field(results, field)));
}
