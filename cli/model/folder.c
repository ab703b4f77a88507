/* A run's folder: the one writer and the one reader. */
#include "cli/model/folder.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/base/sheet.h"

enum summary_column { WORKLOAD, BACKEND, PATH, METRIC, VALUE, LOW, HIGH, UNIT, SOURCE, NOTE };
enum sample_column { SAMPLE_SET = METRIC + 1, SAMPLE_VALUE };

static const char *const summary_columns[] = {"workload", "backend", "path", "metric",
                                              "value",    "low",     "high", "unit",
                                              "source",   "note",    NULL};
static const char *const sample_columns[] = {"workload", "backend", "path", "metric",
                                             "set",      "value",   NULL};

void results_write(const struct results *results, const char *folder)
{
    g_autoptr(GString) summary = g_string_new(""), samples = g_string_new("");
    sheet_add_row(summary, summary_columns, NULL, 0, NULL);
    sheet_add_row(samples, sample_columns, NULL, 0, NULL);
    FOR_EACH (const struct row, row, results->rows) {
        const char *const *key =
            WORDS(row->workload, row->subject.backend, row->subject.path->name, row->metric->name);
        sheet_add_row(summary, key, NUMBERS(row->figure.value, row->figure.low, row->figure.high),
                      WORDS(row->unit, row->source, row->note));
        for (uint32_t set = 0; row->samples && set < row->samples->len; set++)
            if (!isnan(sample_at(row->samples, set)))
                sheet_add_row(samples, key, NUMBERS(set, sample_at(row->samples, set)), NULL);
    }
    g_autofree char *json = json_dumps(results->manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    g_autofree char *manifest = g_strconcat(json, "\n", NULL);
    g_autoptr(GString) sets = g_string_new("");
    FOR_EACH_JSON (workload, results_field(results, "workloads"))
        FOR_EACH (const struct process_set, set, results_sets(results, json_text(workload, "name")))
            set_append_line(sets, set);
    if (sets->len)
        write_file(format_text("%s/sets.jsonl", folder), sets->str, -1);
    write_file(format_text("%s/summary.csv", folder), summary->str, -1);
    if (!g_str_equal(results_text(results, "kind"), "baseline"))
        write_file(format_text("%s/samples.csv", folder), samples->str, -1);
    write_file(format_text("%s/manifest.json", folder), manifest, -1);
}

static bool is_keyword(const char *text)
{
    return !text[strspn(text, G_CSET_a_2_z "-")];
}

static struct row read_key(const struct sheet *sheet)
{
    for (size_t column = WORKLOAD; column <= METRIC; column++)
        if (!*sheet_text(sheet, column))
            sheet_refuse(sheet, "the %s is empty", summary_columns[column]);
    const char *path = sheet_text(sheet, PATH);
    if (!is_keyword(path))
        sheet_refuse(sheet, "'%s' is not a path, such as lookup", path);
    return (struct row){.workload = sheet_text(sheet, WORKLOAD),
                        .subject = {sheet_text(sheet, BACKEND), path_named(path)},
                        .metric = metric_named(sheet_text(sheet, METRIC))};
}

static _Noreturn void refuse_second(const struct sheet *sheet, const char *what)
{
    sheet_refuse(sheet, "a second %s for %s, %s, %s, %s", what, sheet_text(sheet, WORKLOAD),
                 sheet_text(sheet, BACKEND), sheet_text(sheet, PATH), sheet_text(sheet, METRIC));
}

static void read_row(struct sheet *sheet, void *results)
{
    struct row row = read_key(sheet);
    row.figure.value = sheet_number(sheet, VALUE);
    row.figure.low = sheet_number(sheet, LOW);
    row.figure.high = sheet_number(sheet, HIGH);
    row.unit = sheet_text(sheet, UNIT);
    row.source = sheet_text(sheet, SOURCE);
    row.note = sheet_text(sheet, NOTE);
    if (!results_add_row(results, row))
        refuse_second(sheet, "row");
}

static void read_sample(struct sheet *sheet, void *results)
{
    const struct row key = read_key(sheet);
    const double set = sheet_number(sheet, SAMPLE_SET);
    const double value = sheet_number(sheet, SAMPLE_VALUE);
    if (!(set >= 0 && set <= MOST_SETS && set == floor(set)) || isnan(value))
        sheet_refuse(sheet, "a sample needs a whole number up to %d as its set, and a value",
                     MOST_SETS);
    struct row *row = results_find(results, key.workload, key.subject, key.metric);
    if (!row)
        return; /* Its row has been filtered out of the summary. */
    if (!isnan(sample_at(row->samples, (uint32_t)set)))
        refuse_second(sheet, "sample of one set");
    row->samples = row->samples ? row->samples : samples_new();
    sample_put(row->samples, (uint32_t)set, value);
}

/* These fields decide what goes into a mean, so a misspelt one would change a figure. */
static void require_keywords(const char *path, const json_t *entries, const char *field)
{
    FOR_EACH_JSON (entry, entries)
        if (!is_keyword(json_text(entry, field)))
            fail("%s: the %s of %s is '%s', and must be a word in lower case", path, field,
                 json_text(entry, "name"), json_text(entry, field));
}

static json_t *read_manifest(const char *path)
{
    g_autofree char *text = read_text_file(path);
    json_error_t error;
    json_t *manifest = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!manifest)
        fail("%s, line %d: %s", path, error.line, error.text);
    const double format = json_number(manifest, "format");
    if (isnan(format))
        fail("%s has no \"format\" number, so it is not a run's manifest", path);
    if (format != RESULTS_FORMAT)
        fail("%s is in format %g, and this sendlab reads format %d", path, format, RESULTS_FORMAT);
    require_keywords(path, json_object_get(manifest, "workloads"), "kind");
    require_keywords(path, json_object_get(manifest, "backends"), "role");
    return manifest;
}

/* A misspelt subject would quietly lose its set. A program runs on gcc even if that was not chosen.
 */
static bool has_known_subjects(const struct results *results, const struct process_set *set)
{
    FOR_EACH (const struct measurement, measurement, set->measurements)
        if (!*measurement->id.path->name || !is_keyword(measurement->id.path->name) ||
            (!results_backend(results, measurement->id.backend) &&
             !g_str_equal(measurement->id.backend, CPU_TIME_METRIC->usual_baseline)))
            return false;
    return true;
}

void results_parse_sets(struct results *results, char *text, const char *path, size_t first)
{
    for (size_t number = first; text; number++) {
        const char *line = g_strchomp(strsep(&text, "\n"));
        struct process_set *set = *line ? set_parse(line) : NULL;
        if (set && has_known_subjects(results, set))
            results_add_set(results, set);
        else if (*line)
            fail("%s, line %zu: this is not a process set of the manifest's subjects; the run can "
                 "be read without that file",
                 path, number);
    }
}

struct results *results_read(const char *folder)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        fail("%s is not a folder; give the one that holds summary.csv", folder);
    g_autofree char *manifest = g_build_filename(folder, "manifest.json", NULL);
    g_autofree char *summary = g_build_filename(folder, "summary.csv", NULL);
    g_autofree char *samples = g_build_filename(folder, "samples.csv", NULL);
    struct results *results = results_new();
    json_decref(results->manifest);
    results->manifest = read_manifest(manifest);
    sheet_read(summary, summary_columns, read_row, results);
    /* With more shards than workloads, some shards have nothing to do. */
    if (results->rows->len == 0 && !json_object_get(results->manifest, "shard"))
        fail("%s has no rows", summary);
    if (g_file_test(samples, G_FILE_TEST_EXISTS))
        sheet_read(samples, sample_columns, read_sample, results);
    g_autofree char *sets = g_build_filename(folder, "sets.jsonl", NULL);
    note_input(samples); /* Absent or not: a file of either name would become part of the run. */
    note_input(sets);
    g_autofree char *lines = g_file_test(sets, G_FILE_TEST_EXISTS) ? read_text_file(sets) : NULL;
    results_parse_sets(results, lines, sets, 1);
    return results;
}

static json_t *valid_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void results_stamp(struct results *results)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    json_t *command = json_pack("[s]", "sendlab");
    for (const char *const *word = command_arguments(); *word; word++)
        json_array_append_new(command, valid_string(*word));
    json_object_update_new(results->manifest,
                           json_pack("{ss ss ss so}", "kind", command_arguments()[0], "version",
                                     SENDLAB_VERSION, "date", date, "command", command));
}
