/* Reading gate.ini. A misspelt name is refused, since ignoring it would loosen the gate unseen. */
#include "cli/gate/settings.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/sheet.h"
#include "cli/build/workspace.h"

#include <math.h>

enum { SETTINGS_FORMAT = 1, MOST_BYTES = 65536 };

#define ACCEPT "accept "

static const char *const threshold_keys[] = {"time-percent", "instructions-per-send",
                                             "misses-percent", "bytes-percent", NULL};
/* The first three are in the order of enum method. */
static const char *const section_names[] = {
    "time", "instructions", "misses and bytes", "gate", "thresholds", "accept ROWS", NULL};

struct section {
    const char *file;
    GKeyFile *keys;
    const char *name;
};

G_GNUC_PRINTF(2, 3)
static _Noreturn void refuse(const struct section *section, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    fail(STATUS_BAD_INPUT, "%s, [%s]: %s", section->file, section->name, cause);
}

/* `known` is NULL where any key will do. */
static void check_keys(const struct section *section, const char *const *known)
{
    g_auto(GStrv) keys = g_key_file_get_keys(section->keys, section->name, NULL, NULL);
    for (char **key = keys; key && *key; key++) {
        if (known && !g_strv_contains(known, *key))
            refuse(section, "no key named '%s'; the nearest: %s", *key, nearest_names(*key, known));
        if (g_strv_contains((const char *const *)key + 1, *key))
            refuse(section, "'%s' is given twice", *key);
    }
}

static const char *value_of(GKeyFile *keys, const char *section, const char *key)
{
    g_autofree char *value = g_key_file_get_value(keys, section, key, NULL);
    /* A comment may follow a value, but a reason may well cite a ticket by its number. */
    if (value && !g_str_equal(key, "reason"))
        value[strcspn(value, "#")] = '\0';
    return g_intern_string(value ? g_strstrip(value) : "");
}

static const char *read_text(const struct section *section, const char *key)
{
    const char *text = value_of(section->keys, section->name, key);
    if (!*text)
        refuse(section, "'%s' needs a value", key);
    return text;
}

static double read_number(const struct section *section, const char *key)
{
    const char *text = read_text(section, key);
    const bool percent = g_str_has_suffix(key, "percent");
    if (!g_regex_match_simple(percent ? "^\\d{0,9}\\.?\\d{1,9} ?%?$" : "^\\d{0,9}\\.?\\d{1,9}$",
                              text, 0, 0))
        refuse(section, "'%s' takes a number such as 2 or 0.5, not '%s'", key, text);
    return g_ascii_strtod(text, NULL);
}

static void read_selections(const struct section *section, GArray *selections)
{
    check_keys(section, NULL);
    g_auto(GStrv) keys = g_key_file_get_keys(section->keys, section->name, NULL, NULL);
    for (char **key = keys; *key; key++) {
        const struct selection selection = {g_intern_string(*key), g_ptr_array_new()};
        g_autofree char *place = g_strdup_printf("%s: '%s'", section->file, *key);
        parse_list(place, read_text(section, *key), selection.subjects);
        g_array_append_val(selections, selection);
    }
}

static void read_acceptance(const struct section *section, GArray *acceptances)
{
    check_keys(section, WORDS("percent", "reason"));
    const struct acceptance acceptance = {
        .rows = g_intern_string(section->name + strlen(ACCEPT)),
        .reason = read_text(section, "reason"),
        .percent = g_key_file_has_key(section->keys, section->name, "percent", NULL)
                       ? read_number(section, "percent")
                       : (double)NAN,
    };
    if (!g_regex_match_simple("^[^/ ][^/]*(/[^/]+){3}$", acceptance.rows, 0, 0))
        refuse(section, "rows are written WORKLOAD/BACKEND/PATH/METRIC, with * for any");
    g_array_append_val(acceptances, acceptance);
}

static void read_section(const struct section *section, struct settings *settings)
{
    if (g_str_has_prefix(section->name, ACCEPT))
        read_acceptance(section, settings->acceptances);
    else if (!g_strv_contains(section_names, section->name))
        refuse(section, "no such section; the nearest: %s",
               nearest_names(section->name, section_names));
    for (enum method method = 0; method < METHODS; method++)
        if (g_str_equal(section->name, section_names[method]))
            read_selections(section, settings->selections[method]);
}

/* Folds the case of our own words, and takes the quotes off a value. A workload may be a file's
 * name, so its case stays. */
static char *tidy(const char *text)
{
    g_autoptr(GRegex) words =
        g_regex_new("^\\h*(\\[(gate|thresholds|time|instructions|misses and bytes)]|\\[accept |"
                    "(format|(time-|misses-|bytes-)?percent|instructions-per-send|reason)\\h*=)",
                    G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) quoted =
        g_regex_new("^([^=\\n]*=)\\h*(\"([^\"\\n]*)\"(?=\\h*(#|$)))?", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *folded = g_regex_replace(words, text, -1, 0, "\\L\\1\\E", 0, NULL);
    return g_regex_replace(quoted, folded, -1, 0, "\\1\\3", 0, NULL);
}

static bool load(GKeyFile *keys, const char *file, GError **error)
{
    g_autofree char *text = read_text_file(file);
    if (strlen(text) > MOST_BYTES)
        fail(STATUS_BAD_INPUT, "%s is over the limit of %d bytes", file, MOST_BYTES);
    g_autofree char *tidied = tidy(g_strdelimit(text, "\r", '\n'));
    /* Kept, so that `key[x]` is refused rather than dropped as a translation. */
    return g_key_file_load_from_data(keys, tidied, (gsize)-1, G_KEY_FILE_KEEP_TRANSLATIONS, error);
}

struct settings settings_read(const char *file)
{
    struct settings settings = {
        .file = file ? file : g_build_filename(tree_root(), SETTINGS_FILE, NULL),
        .acceptances = g_array_new(FALSE, FALSE, sizeof(struct acceptance)),
    };
    g_autoptr(GKeyFile) keys = g_key_file_new();
    GError *error = NULL;
    if (!load(keys, settings.file, &error))
        fail(STATUS_BAD_INPUT, "%s: %s", settings.file, error->message);

    struct section section = {settings.file, keys, "gate"};
    if (!g_key_file_has_group(keys, section.name))
        refuse(&section, "the section is missing");
    check_keys(&section, WORDS("format"));
    if (read_number(&section, "format") != SETTINGS_FORMAT)
        refuse(&section, "this sendlab reads format %d", SETTINGS_FORMAT);

    for (enum method method = 0; method < METHODS; method++)
        settings.selections[method] = g_array_new(FALSE, FALSE, sizeof(struct selection));
    g_auto(GStrv) names = g_key_file_get_groups(keys, NULL);
    for (char **name = names; *name; name++)
        read_section(&(struct section){settings.file, keys, *name}, &settings);

    section.name = "thresholds";
    check_keys(&section, threshold_keys);
    for (enum threshold threshold = TIME_PERCENT; threshold < THRESHOLDS; threshold++)
        settings.thresholds[threshold] =
            read_number(&section, threshold_keys[threshold - TIME_PERCENT]);
    return settings;
}

json_t *acceptances_in(const char *file)
{
    json_t *reasons = json_object();
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR) || !load(keys, file, NULL))
        return reasons;
    g_auto(GStrv) names = g_key_file_get_groups(keys, NULL);
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, ACCEPT))
            json_object_set_new(reasons, *name + strlen(ACCEPT),
                                json_string(value_of(keys, *name, "reason")));
    return reasons;
}
