/* A process set as one line of JSON (docs/formats.md). */
#include "cli/model/results.h"

/* Slices are many, and the clock gives no more digits. Counts must come back exactly. */
enum { DIGITS = 6, ALL_DIGITS = 15 };

static json_t *numbers_as_json(const GArray *numbers)
{
    json_t *list = numbers->len ? json_array() : NULL;
    FOR_EACH_ELEMENT (const double, number, numbers)
        json_array_append_new(list, json_real(*number));
    return list;
}

void set_append_line(GString *text, const struct process_set *set)
{
    json_t *measurements = json_array();
    FOR_EACH (const struct measurement, measurement, set->measurements)
        json_array_append_new(
            measurements,
            json_pack("{ss ss ss* sf so* so* sO*}", "backend", measurement->id.backend, "path",
                      measurement->id.path->name, "empty",
                      *measurement->empty ? measurement->empty : NULL, "seconds",
                      measurement->seconds, "times", numbers_as_json(measurement->times), "sibling",
                      numbers_as_json(measurement->sibling), "figures",
                      json_array_size(measurement->figures) ? measurement->figures : NULL));
    g_autoptr(json_t) json = json_pack("{ss ss si si si so* so}", "workload", set->workload, "hash",
                                       set_hash(set), "set", (int)set->number, "batch",
                                       (int)set->batch, "stretches", (int)set->stretches, "sibling",
                                       numbers_as_json(set->sibling), "lanes", measurements);
    const size_t digits = set->sibling->len ? DIGITS : ALL_DIGITS;
    g_autofree char *line = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(digits));
    g_string_append_printf(text, "%s\n", line);
}

static bool read_numbers(GArray *numbers, const json_t *list)
{
    FOR_EACH_JSON (item, list) {
        const double number = json_number_value(item);
        if (!(number > 0))
            return false;
        g_array_append_val(numbers, number);
    }
    return !list || json_is_array(list);
}

static bool read_measurement(struct process_set *set, json_t *json, const char *hash)
{
    const char *backend = NULL, *path = NULL, *empty = "";
    json_t *times = NULL, *sibling = NULL, *figures = NULL;
    double seconds = 0;
    if (json_unpack(json, "{ss ss s?s sF s?o s?o s?o}", "backend", &backend, "path", &path, "empty",
                    &empty, "seconds", &seconds, "times", &times, "sibling", &sibling, "figures",
                    &figures))
        return false;
    struct measurement *measurement =
        set_add_measurement(set, (struct subject_id){g_intern_string(backend), path_named(path)});
    measurement->hash = g_intern_string(hash);
    measurement->empty = g_intern_string(empty);
    measurement->seconds = seconds;
    return read_numbers(measurement->times, times) && read_numbers(measurement->sibling, sibling) &&
           (!figures || json_array_extend(measurement->figures, figures) == 0);
}

struct process_set *set_parse(const char *line)
{
    g_autoptr(json_t) json = json_loads(line, JSON_REJECT_DUPLICATES, NULL);
    json_t *sibling = NULL, *measurements = NULL;
    const char *workload = "", *hash = "";
    int number = 0, batch = 0, stretches = 0;
    bool is_sound = json_unpack(json, "{ss ss si si si s?o so}", "workload", &workload, "hash",
                                &hash, "set", &number, "batch", &batch, "stretches", &stretches,
                                "sibling", &sibling, "lanes", &measurements) == 0 &&
                    number >= 0 && number <= MOST_SETS && batch >= 0 && stretches >= 1 &&
                    json_is_array(measurements);
    struct process_set *set = set_new(workload, (uint32_t)number);
    set->batch = (uint32_t)batch;
    set->stretches = (uint32_t)stretches;
    is_sound = is_sound && read_numbers(set->sibling, sibling);
    FOR_EACH_JSON (measurement, measurements)
        is_sound = is_sound && read_measurement(set, measurement, hash);
    if (!is_sound)
        g_clear_pointer(&set, set_free);
    return set;
}
