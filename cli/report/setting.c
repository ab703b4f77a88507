/* Where and how a run was made, from its manifest. A merged run has one setting a machine. */
#include "cli/report/content.h"

#include <string.h>

static json_t *settings_of(const struct view *view)
{
    json_t *machines = json_object_get(view->results->manifest, "machines");
    return json_array_size(machines) ? json_incref(machines)
                                     : json_pack("[O]", view->results->manifest);
}

static const char *describe(const json_t *value)
{
    if (json_is_string(value))
        return g_intern_string(json_string_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? "yes" : "no";
    if (json_is_real(value))
        return format_text("%g", json_real_value(value));
    return json_is_null(value) ? "" : interned(json_dumps(value, JSON_ENCODE_ANY));
}

const char *setting_summary(const struct view_workload *workload)
{
    const json_t *setting = results_machine(workload->results, workload->facts.name);
    const char *link = json_text(setting, "link");
    return format_text("%s%s, %s linkage.",
                       json_is_true(json_object_get(setting, "quick")) ? "Quick run; " : "",
                       json_text(json_object_get(setting, "machine"), "cpu"),
                       g_str_equal(link, "both") ? "shared and static" : link);
}

static void append_command(GString *out, const json_t *words)
{
    for (size_t index = 0; index < json_array_size(words); index++) {
        const char *word = describe(json_array_get(words, index));
        const bool is_plain =
            *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.,/=:@+")];
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append_printf(out, "%s%c", is_plain ? word : quoted,
                               index + 1 < json_array_size(words) ? ' ' : '\n');
    }
}

const char *reproducing_commands(const struct view *view)
{
    g_autoptr(GString) commands = g_string_new(NULL);
    FOR_EACH_PEER (peer)
        if (peer->variable && results_backend(view->results, peer->name))
            g_string_append_printf(commands, "# with %s naming an installed %s\n", peer->variable,
                                   peer->name);
    FOR_EACH_JSON (machine, results_field(view->results, "machines"))
        append_command(commands, json_object_get(machine, "command"));
    append_command(commands, json_object_get(view->results->manifest, "command"));
    return g_intern_string(commands->str);
}

/* Lists and sizes as a reader would write them. */
static const char *describe_field(const char *key, json_t *value)
{
    if (json_is_integer(value) && g_str_has_suffix(key, "bytes"))
        return format_text("%.1f GiB", json_number_value(value) / (1 << 30));
    if (!json_is_array(value) && !json_is_object(value))
        return describe(value);
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH_JSON (item, value)
        g_string_append_printf(list, ", %s", describe(item));
    FOR_EACH_KEY (name, value) {
        const json_t *item = json_object_get(value, name);
        g_string_append_printf(list, ", %s %s", name,
                               g_str_equal(key, "caches")
                                   ? format_text("%.0f KiB", json_number_value(item) / 1024)
                                   : describe(item));
    }
    return list->len ? g_intern_string(list->str + 2) : "none";
}

/* "hybrid" above all would be taken for the back end. */
static const char *field_title(const char *key)
{
    static const char *const titles[][2] = {
        {"hybrid", "mixed types of core"},
        {"siblings", "SMT siblings"},
        {"sibling_busy_percent", "% of rounds with a busy sibling"},
        {"measured_on", "measured on CPU"},
        {"memory_bytes", "memory"}};
    for (size_t index = 0; index < G_N_ELEMENTS(titles); index++)
        if (g_str_equal(key, titles[index][0]))
            return titles[index][1];
    return interned(g_strdelimit(g_strdup(key), "_", ' '));
}

static void add_row(struct table *table, const json_t *settings, const char *parent,
                    const char *key)
{
    table_text(table, field_title(key));
    FOR_EACH_JSON (setting, settings) {
        const json_t *holder = parent ? json_object_get(setting, parent) : setting;
        table_text(table, describe_field(key, json_object_get(holder, key)));
    }
}

/* NULL if the back end has a figure. */
static const char *absence_of(const struct view *view, const char *backend)
{
    const char *reason = "it runs none of these workloads";
    FOR_EACH (const struct row, row, view->results->rows) {
        if (row->subject.backend == backend && !isnan(row->figure.value))
            return NULL;
        reason = row->subject.backend == backend && is_time(row->metric) ? row->note : reason;
    }
    return format_text("Not measured: %s", reason);
}

static void add_subjects(struct report *report)
{
    const struct results *results = report->view->results;
    struct table *table =
        table_add(report->tables, SECTION_SUBJECTS, "Back ends",
                  "A twin is a back end with C in place of its assembly, to set beside variants.");
    table_headings(table, "lll", "Back end", "Role", "Design");
    FOR_EACH_JSON (entry, results_field(results, "backends")) {
        const char *name = json_text(entry, "name"), *absence = absence_of(report->view, name);
        const struct style style = style_of(results, (struct subject_id){name, DIRECT_PATH});
        table_cell(table, (struct table_cell){.text = name, .colour = style.colour}, NULL);
        table_text(table, json_object_get(entry, "base") ? "sweep" : json_text(entry, "role"));
        table_text(table, absence ? absence : json_text(entry, "summary"));
    }
}

void add_setting(struct report *report)
{
    add_subjects(report);
    static const char *const run_fields[] = {"sibling_busy_percent",
                                             "compiler",
                                             "flags",
                                             "link",
                                             "precision_percent",
                                             "time_limit_seconds",
                                             "sets",
                                             "seed",
                                             "quick",
                                             "version",
                                             "commit",
                                             "date"};
    g_autoptr(json_t) settings = settings_of(report->view);
    struct table *table =
        table_add(report->tables, SECTION_SETTING, "Machine and build",
                  "From manifest.json. Sets are the most process sets behind any row.");
    table_heading(table, "Field", false);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    FOR_EACH_JSON (setting, settings) {
        const char *name = json_text(setting, "name");
        table_heading(table, *name ? name : "Value", false);
        FOR_EACH_KEY (key, json_object_get(setting, "machine"))
            add_once(keys, g_intern_string(key));
    }
    FOR_EACH (const char, key, keys)
        add_row(table, settings, "machine", key);
    for (size_t index = 0; index < G_N_ELEMENTS(run_fields); index++)
        if (json_object_get(json_array_get(settings, 0), run_fields[index]))
            add_row(table, settings, NULL, run_fields[index]);
}
