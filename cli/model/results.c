/* The model of a run: adding to it and looking things up. */
#include "cli/model/results.h"

#include "cli/base/format.h"

static const char *intern(const char *text)
{
    return g_intern_string(text ? text : "");
}

GArray *samples_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(double));
}

double sample_at(const GArray *samples, uint32_t set)
{
    return samples && set < samples->len ? g_array_index(samples, double, set) : (double)NAN;
}

void sample_put(GArray *samples, uint32_t set, double value)
{
    while (samples->len <= set)
        g_array_append_vals(samples, &(double){NAN}, 1);
    g_array_index(samples, double, set) = value;
}

static guint hash_row(const void *key)
{
    const struct row *row = key;
    return (g_str_hash(row->workload) * 31 + g_str_hash(row->subject.backend)) * 31 +
           g_direct_hash(row->metric) + row->subject.path->number;
}

static gboolean same_row(const void *left, const void *right)
{
    const struct row *first = left, *second = right;
    return g_str_equal(first->workload, second->workload) &&
           g_str_equal(first->subject.backend, second->subject.backend) &&
           first->subject.path == second->subject.path && first->metric == second->metric;
}

static void free_row(void *memory)
{
    struct row *row = memory;
    g_clear_pointer(&row->samples, g_array_unref);
    g_free(row);
}

struct results *results_new(void)
{
    struct results *results = g_new(struct results, 1);
    results->manifest = json_pack("{si}", "format", RESULTS_FORMAT);
    results->rows = g_ptr_array_new_with_free_func(free_row);
    results->index = g_hash_table_new(hash_row, same_row);
    results->sets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    return results;
}

void results_free(struct results *results)
{
    json_decref(results->manifest);
    g_hash_table_unref(results->index);
    g_hash_table_unref(results->sets);
    g_ptr_array_unref(results->rows);
    g_free(results);
}

struct row *results_add_row(struct results *results, struct row row)
{
    const char **const texts[] = {&row.workload, &row.subject.backend, &row.unit, &row.source,
                                  &row.note};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
        *texts[index] = intern(*texts[index]);
    if (g_hash_table_contains(results->index, &row))
        return NULL;
    row.samples = row.samples ? g_array_ref(row.samples) : NULL;
    struct row *copy = g_memdup2(&row, sizeof row);
    g_ptr_array_add(results->rows, copy);
    g_hash_table_add(results->index, copy);
    return copy;
}

GPtrArray *results_sets(const struct results *results, const char *workload)
{
    workload = intern(workload);
    if (!g_hash_table_contains(results->sets, workload))
        g_hash_table_insert(results->sets, (void *)workload,
                            g_ptr_array_new_with_free_func(set_free));
    return g_hash_table_lookup(results->sets, workload);
}

void results_add_set(struct results *results, struct process_set *set)
{
    g_ptr_array_add(results_sets(results, set->workload), set);
}

static void add_subject(GArray *subjects, struct subject_id subject)
{
    FOR_EACH_ELEMENT (const struct subject_id, each, subjects)
        if (same_subject(*each, subject))
            return;
    g_array_append_val(subjects, subject);
}

GArray *results_subjects(const struct results *results, const char *workload)
{
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(struct subject_id));
    const GPtrArray *sets = results_sets(results, workload);
    FOR_EACH (const struct process_set, set, sets)
        FOR_EACH (const struct measurement, measurement, set->measurements)
            if (set->number <= 1)
                add_subject(subjects, measurement->id);
    if (!sets->len)
        FOR_EACH (const struct row, row, results->rows)
            if (row->workload == workload)
                add_subject(subjects, row->subject);
    return subjects;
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
    if (*intern(facts.reference))
        json_object_set_new(entry, "reference", json_string(facts.reference));
    json_array_append_new(json_object_get(results->manifest, "workloads"), entry);
}

struct row *results_find(const struct results *results, const char *workload,
                         struct subject_id subject, const struct metric *metric)
{
    const struct row key = {.workload = workload, .subject = subject, .metric = metric};
    return g_hash_table_lookup(results->index, &key);
}

struct estimate results_estimate(const struct results *results, const char *workload,
                                 struct subject_id subject, const struct metric *metric)
{
    const struct row *row = results_find(results, workload, subject, metric);
    return row ? row->figure : NO_ESTIMATE;
}

double json_number(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : (double)NAN;
}

struct row row_with_figure(struct row row, const json_t *figure)
{
    row.metric = metric_named(json_text(figure, "metric"));
    row.figure.value = json_number(figure, "value");
    row.figure.low = json_number(figure, "low");
    row.figure.high = json_number(figure, "high");
    row.unit = json_text(figure, "unit");
    row.source = json_text(figure, "source");
    row.note = json_text(figure, "note");
    return row;
}

const char *json_text(const json_t *object, const char *key)
{
    return intern(json_string_value(json_object_get(object, key)));
}

json_t *json_named(const json_t *entries, const char *name)
{
    FOR_EACH_JSON (entry, entries)
        if (g_strcmp0(json_string_value(json_object_get(entry, "name")), name) == 0)
            return entry;
    return NULL;
}

struct workload_facts workload_facts_of(const json_t *entry)
{
    return (struct workload_facts){
        .name = json_text(entry, "name"),
        .kind = json_text(entry, "kind"),
        .family = json_text(entry, "family"),
        .parameter = json_text(entry, "parameter"),
        .value = json_number(entry, "value"),
        .hash = json_text(entry, "hash"),
        .summary = json_text(entry, "summary"),
        .reference = json_text(entry, "reference"),
    };
}

struct workload_facts results_workload(const struct results *results, const char *name)
{
    struct workload_facts facts =
        workload_facts_of(json_named(json_object_get(results->manifest, "workloads"), name));
    facts.name = intern(name);
    return facts;
}

const struct metric *results_usual_ratio(const struct results *results, const char *workload,
                                         const struct metric *time)
{
    const char *reference =
        time == CPU_TIME_METRIC ? results_workload(results, workload).reference : "";
    return *reference ? metric_versus(time, reference) : metric_usual_ratio(time);
}

json_t *results_backend(const struct results *results, const char *name)
{
    return json_named(json_object_get(results->manifest, "backends"), name);
}

bool results_has_role(const struct results *results, const char *backend, enum backend_role role)
{
    return g_str_equal(json_text(results_backend(results, backend), "role"), role_names[role]);
}

const char *results_probe(const struct results *results, struct subject_id subject)
{
    return json_text(json_object_get(results_backend(results, subject.backend), "probes"),
                     subject.path->name);
}

json_t *results_machine(const struct results *results, const char *workload)
{
    FOR_EACH_JSON (machine, results_field(results, "machines"))
        if (g_str_has_suffix(workload, format_text("@%s", json_text(machine, "name"))))
            return machine;
    return results->manifest;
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
