/* Reading gate.ini. A misspelt name is refused, since ignoring it would loosen the gate unseen. */
#include "cli/gate/settings.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/sheet.h"
#include "cli/build/workspace.h"

enum { SETTINGS_FORMAT = 1, MOST_BYTES = 65536 };
/* The usual ceiling is this many least effects, and never under the percentage. */
enum { CEILING_FACTOR = 3, LEAST_USUAL_CEILING = 3 };

#define ACCEPT "accept "

/* In the order of enum threshold. */
static const char *const threshold_keys[] = {"time-percent",         "instructions-per-send",
                                             "misses-percent",       "bytes-percent",
                                             "time-ceiling-percent", NULL};

/* The first three are in the order of enum method. */
static const char *const section_names[] = {
    "time", "instructions", "misses and bytes", "gate", "thresholds", "accept ROWS", NULL};

struct section {
    const char *place;
    json_t *values; /* By key. */
};

#define REFUSE(section, format, ...) fail("%s: " format, (section).place, ##__VA_ARGS__)

static struct section section_in(const char *file, json_t *sections, const char *name)
{
    return (struct section){format_text("%s, [%s]", file, name), json_object_get(sections, name)};
}

static enum method method_of(const char *section)
{
    enum method method = 0;
    while (method < METHODS && !g_str_equal(section, section_names[method]))
        method++;
    return method;
}

static const char *in_lower_case(const char *text)
{
    return interned(g_ascii_strdown(text, -1));
}

/* A comment may follow a value, but a reason may well cite a ticket by its number. A
 * command is left to the shell. */
static const char *bare_value(const char *key, char *value)
{
    char *closing = *value == '"' ? strchr(value + 1, '"') : NULL;
    const char *after = closing ? g_strchug(closing + 1) : NULL;
    if (after && (!*after || *after == '#'))
        return format_text("%.*s", (int)(closing - value - 1), value + 1);
    if (!g_strv_contains(WORDS("reason", "build"), key))
        value[strcspn(value, "#")] = '\0';
    return g_intern_string(g_strstrip(value));
}

/* Our own words are folded. Workloads and rows may be named after files, so their case stays. */
static void add_section(json_t *sections, const char *file, GKeyFile *keys, const char *group)
{
    const char *name = in_lower_case(group);
    if (g_str_has_prefix(name, ACCEPT))
        name = format_text(ACCEPT "%s", group + strlen(ACCEPT));
    else if (!g_strv_contains(section_names, name))
        REFUSE(section_in(file, sections, group), "no such section; the nearest: %s",
               nearest_names(name, section_names));
    if (!json_object_get(sections, name))
        json_object_set_new_nocheck(sections, name, json_object());
    const struct section section = section_in(file, sections, name);
    g_auto(GStrv) typed = g_key_file_get_keys(keys, group, NULL, NULL);
    for (char **each = typed; *each; each++) {
        const char *key = method_of(name) < METHODS ? *each : in_lower_case(*each);
        g_autofree char *value = g_key_file_get_value(keys, group, *each, NULL);
        if (json_object_get(section.values, key))
            REFUSE(section, "'%s' is given twice", key);
        json_object_set_new_nocheck(section.values, key,
                                    json_string_nocheck(bare_value(key, value)));
    }
}

static json_t *read_sections(const char *file)
{
    g_autofree char *text = read_text_file(file);
    if (strlen(text) > MOST_BYTES)
        fail("%s is over the limit of %d bytes", file, MOST_BYTES);
    g_autoptr(GKeyFile) keys = g_key_file_new();
    GError *error = NULL;
    /* Kept, so that `key[x]` is refused rather than dropped as a translation. */
    if (!g_key_file_load_from_data(keys, g_strdelimit(text, "\r", '\n'), (gsize)-1,
                                   G_KEY_FILE_KEEP_TRANSLATIONS, &error))
        fail("%s: %s", file, error->message);
    json_t *sections = json_object();
    g_auto(GStrv) groups = g_key_file_get_groups(keys, NULL);
    for (char **group = groups; *group; group++)
        add_section(sections, file, keys, *group);
    return sections;
}

static void check_keys(struct section section, const char *const *known)
{
    if (!section.values)
        REFUSE(section, "the section is missing");
    FOR_EACH_KEY (key, section.values)
        if (!g_strv_contains(known, key))
            REFUSE(section, "no key named '%s'; the nearest: %s", key, nearest_names(key, known));
}

static const char *read_text(struct section section, const char *key)
{
    const char *text = json_text(section.values, key);
    if (!*text)
        REFUSE(section, "'%s' needs a value", key);
    return text;
}

static double read_number(struct section section, const char *key)
{
    const char *text = read_text(section, key);
    const bool percent = g_str_has_suffix(key, "percent");
    if (!g_regex_match_simple(percent ? "^\\d{0,9}\\.?\\d{1,9} ?%?$" : "^\\d{0,9}\\.?\\d{1,9}$",
                              text, 0, 0))
        REFUSE(section, "'%s' takes a number such as 2 or 0.5, not '%s'", key, text);
    return g_ascii_strtod(text, NULL);
}

static double read_number_or(struct section section, const char *key, double otherwise)
{
    return json_object_get(section.values, key) ? read_number(section, key) : otherwise;
}

static void read_thresholds(struct section section, double *thresholds)
{
    check_keys(section, threshold_keys);
    for (enum threshold threshold = TIME_PERCENT; threshold < CEILING_PERCENT; threshold++)
        thresholds[threshold] = read_number(section, threshold_keys[threshold - TIME_PERCENT]);
    const char *key = threshold_keys[CEILING_PERCENT - TIME_PERCENT];
    thresholds[CEILING_PERCENT] = read_number_or(
        section, key, fmax(CEILING_FACTOR * thresholds[TIME_PERCENT], LEAST_USUAL_CEILING));
    if (thresholds[CEILING_PERCENT] < thresholds[TIME_PERCENT])
        REFUSE(section, "'%s' cannot be less than 'time-percent'", key);
}

static void read_selections(struct section section, enum method method, GArray *selections)
{
    FOR_EACH_KEY (key, section.values) {
        const char *place = format_text("%s, %s", section.place, key);
        g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
        parse_list(place, read_text(section, key), words);
        FOR_EACH (const char, word, words)
            g_array_append_vals(selections,
                                &(struct selection){method, g_intern_string(key),
                                                    g_intern_string(word), .place = place},
                                1);
    }
}

static void read_acceptance(struct section section, const char *rows, GArray *acceptances)
{
    check_keys(section, WORDS("percent", "reason"));
    const struct acceptance acceptance = {g_intern_string(rows), read_text(section, "reason"),
                                          read_number_or(section, "percent", NAN)};
    if (!g_regex_match_simple("^[^/ ][^/]*(/[^/]+){3}$", rows, 0, 0))
        REFUSE(section, "rows are written WORKLOAD/BACKEND/PATH/METRIC, with * for any");
    g_array_append_val(acceptances, acceptance);
}

struct settings settings_read(const char *file)
{
    struct settings settings = {.selections = g_array_new(FALSE, FALSE, sizeof(struct selection)),
                                .acceptances =
                                    g_array_new(FALSE, FALSE, sizeof(struct acceptance))};
    const char *path = file ? file : format_text("%s/" SETTINGS_FILE, tree_root());
    g_autoptr(json_t) sections = read_sections(path);
    const struct section gate = section_in(path, sections, "gate");
    check_keys(gate, WORDS("format", "build"));
    if (read_number(gate, "format") != SETTINGS_FORMAT)
        REFUSE(gate, "this sendlab reads format %d", SETTINGS_FORMAT);
    settings.build = json_object_get(gate.values, "build") ? read_text(gate, "build") : NULL;
    read_thresholds(section_in(path, sections, "thresholds"), settings.thresholds);
    FOR_EACH_KEY (name, sections) {
        const struct section section = section_in(path, sections, name);
        if (method_of(name) < METHODS)
            read_selections(section, method_of(name), settings.selections);
        else if (file && g_str_has_prefix(name, ACCEPT))
            read_acceptance(section, name + strlen(ACCEPT), settings.acceptances);
    }
    return settings;
}

void settings_spend(const struct settings *settings, const char *rows, const char *reason)
{
    for (guint index = settings->acceptances->len; index-- > 0;) {
        const struct acceptance *own =
            &g_array_index(settings->acceptances, struct acceptance, index);
        if (!g_str_equal(own->rows, rows) || !g_str_equal(own->reason, reason))
            continue;
        notice("[accept %s] is in the base too, so it no longer applies", rows);
        g_array_remove_index(settings->acceptances, index);
    }
}
