/* The workloads that can be named: synthetic ones, traces and programs, ours or a user's. */
#include "cli/build/workloads.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/linkage.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"
#include "cli/model/results.h"

#include <errno.h>
#include <unistd.h>

static struct workload_entry *new_entry(const char *kind, const char *name, const char *path,
                                        const char *summary)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    const struct workload_entry entry = {
        .facts = {.name = g_intern_string(name),
                  .kind = kind,
                  .family = g_intern_string(name),
                  .parameter = "",
                  .value = NAN,
                  .hash = "",
                  .summary = summary},
        .argument = g_intern_string(absolute),
        .is_replayed = g_str_equal(kind, "trace"),
    };
    if (is_trace(entry.facts) && !g_utf8_validate(absolute, -1, NULL))
        fail("%s: a trace's path must be UTF-8", path);
    return g_memdup2(&entry, sizeof entry);
}

static struct workload_entry *new_program(const char *prefix, const char *path, const char *suffix)
{
    g_autofree char *stem = g_filename_display_basename(path);
    if (g_str_has_suffix(stem, suffix))
        stem[strlen(stem) - strlen(suffix)] = '\0';
    g_autofree char *name = g_strchomp(g_strconcat(prefix, stem, NULL));
    return new_entry("program", name, path, format_text("A whole run of %s", stem));
}

static void add_files(GPtrArray *known, const struct suite *suite, const char *root)
{
    const bool has_traces = g_str_equal(suite->kind, "trace");
    const char *suffix = has_traces ? ".trace" : ".sh";
    const char *folder =
        format_text("%s/%s/%s", root, has_traces ? "traces" : "scripts/recipes", suite->language);
    const char *prefix =
        format_text("%s-%s%s", suite->kind, suite->language, *suite->language ? "-" : "");
    g_autoptr(GPtrArray) stems = stems_in_folder(folder, suffix);
    FOR_EACH (const char, stem, stems) {
        const char *name = format_text("%s%s", prefix, stem),
                   *path = format_text("%s/%s%s", folder, stem, suffix);
        const char *origin =
            is_our_own(name) ? "a program of our own that changes classes throughout" : stem;
        struct workload_entry *entry =
            has_traces
                ? new_entry("trace", name, path, format_text("Sends recorded from %s", origin))
                : new_program(prefix, path, suffix);
        entry->usual = suite == suites;
        bool is_known = false;
        FOR_EACH (const struct workload_entry, other, known)
            is_known |= other->facts.name == name;
        if (!is_known)
            g_ptr_array_add(known, entry);
    }
}

/* Both sides of a gate replay the working tree's traces, as far as it still has them. */
static void add_shipped(GPtrArray *known, const struct suite *suite, const char *root)
{
    add_files(known, suite, tree_root());
    add_files(known, suite, root);
}

GPtrArray *workloads_known(const char *root)
{
    static GData *kept;
    GPtrArray *known = g_datalist_get_data(&kept, root);
    if (known)
        return known;
    known = g_ptr_array_new();
    g_datalist_set_data(&kept, root, known);
    add_shipped(known, suites, root);
    FOR_EACH_JSON (item, json_object_get(catalogue_of(root), "workloads")) {
        const struct workload_entry entry = {
            .facts = workload_facts_of(item),
            .argument = json_text(item, "name"),
            .usual = json_is_true(json_object_get(item, "default")),
        };
        g_ptr_array_add(known, g_memdup2(&entry, sizeof entry));
    }
    for (const struct suite *suite = suites + 1; suite->name; suite++)
        add_shipped(known, suite, root);
    return known;
}

static bool answers_to(const struct workload_entry *entry, const char *name)
{
    for (const struct suite *suite = suites; suite->name; suite++)
        if (g_str_equal(name, suite->name) && suite_has(suite, entry->facts))
            return true;
    return g_str_equal(name, entry->facts.name) || g_str_equal(name, entry->facts.family) ||
           g_str_equal(name, "all") || (g_str_equal(name, "usual") && entry->usual) ||
           (g_str_equal(name, "programs") && can_be_rebuilt(entry->facts.name));
}

void workloads_add(GPtrArray *chosen, struct workload_entry *entry)
{
    FOR_EACH (const struct workload_entry, other, chosen) {
        if (g_str_equal(other->argument, entry->argument))
            return;
        if (g_str_equal(other->facts.name, entry->facts.name))
            fail("%s and %s would both be named '%s'; rename one", other->argument, entry->argument,
                 entry->facts.name);
        if (other->target != entry->target && g_str_equal(other->facts.family, entry->facts.family))
            fail("%s and %s would both be of the family '%s'; rename one", other->argument,
                 entry->argument, entry->facts.family);
    }
    g_ptr_array_add(chosen, entry);
}

static struct workload_entry *user_trace(const char *path)
{
    if (access(path, R_OK) != 0)
        fail("%s: %s", path, g_strerror(errno));
    g_autofree char *name = g_filename_display_basename(path);
    char *extension = strrchr(name, '.');
    if (extension && extension != name)
        *extension = '\0';
    if (!*g_strstrip(name) || is_mean(name))
        fail("%s cannot give its name to a workload; rename it", path);
    struct trace *trace = trace_from_argument(path);
    warn_if_unanswered(trace, path);
    trace_free(trace);
    return new_entry("trace", name, path, "Sends replayed from a file");
}

static struct workload_entry *user_recipe(const char *path, const char *size)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        fail("%s", error->message);
    if (strchr(text, '\r') || g_str_has_prefix(text, "\xef\xbb\xbf"))
        fail("%s has CR line ends or a byte order mark, which bash misreads", path);
    struct workload_entry *entry = new_program("command-", path, ".sh");
    entry->size = g_intern_string(size);
    return entry;
}

/* Stored runs and baselines know a workload by its name, so one of ours is never lent out. */
static void add_user_file(GPtrArray *found, const char *root, const char *path)
{
    FOR_EACH (struct workload_entry, entry, workloads_in_file(root, path)) {
        FOR_EACH (const struct workload_entry, ours, workloads_known(root))
            if (answers_to(ours, entry->facts.name) || answers_to(ours, entry->facts.family) ||
                is_mean(entry->facts.name))
                fail("%s: sendlab already uses the name '%s'; rename the workload", path,
                     answers_to(ours, entry->facts.name) ? entry->facts.name : entry->facts.family);
        g_ptr_array_add(found, entry);
    }
}

void workloads_add_command(GPtrArray *chosen, const char *const *words)
{
    g_autofree char *executable = linkage_find_program(words[0]);
    linkage_require_ordinary(executable);
    struct workload_entry *entry = new_program("command-", executable, "");
    entry->command = words;
    workloads_add(chosen, entry);
}

void fail_unknown_workload(const char *name)
{
    if (strpbrk(name, "./"))
        fail("%s: %s", name, g_strerror(ENOENT));
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const struct workload_entry, entry, workloads_known(workspace_root()))
        add_once(names, entry->facts.name);
    fail_unknown("workload", name, as_words(names));
}

GPtrArray *workloads_named(const char *root, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    FOR_EACH (struct workload_entry, entry, workloads_known(root))
        if (answers_to(entry, name))
            g_ptr_array_add(found, entry);
    if (!found->len && g_regex_match_simple("\\.[cC]\\z", name, G_REGEX_RAW, 0) &&
        g_file_test(name, G_FILE_TEST_EXISTS))
        add_user_file(found, root, name);
    if (!found->len &&
        g_file_test(name, strpbrk(name, "./") ? G_FILE_TEST_EXISTS : G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(found,
                        g_str_has_suffix(name, ".sh") ? user_recipe(name, NULL) : user_trace(name));
    const char *colon = strrchr(name, ':');
    if (!found->len && g_regex_match_simple("\\.sh:[1-9][0-9]*$", name, G_REGEX_RAW, 0))
        g_ptr_array_add(found,
                        user_recipe(format_text("%.*s", (int)(colon - name), name), colon + 1));
    return found;
}

GPtrArray *workloads_choose(const GPtrArray *names)
{
    GPtrArray *chosen = g_ptr_array_new();
    FOR_EACH (const char, name, names) {
        g_autoptr(GPtrArray) found = workloads_named(workspace_root(), name);
        if (!found->len)
            fail_unknown_workload(name);
        FOR_EACH (struct workload_entry, entry, found)
            workloads_add(chosen, entry);
    }
    return chosen;
}

static struct workload_entry *add_variant(GPtrArray *chosen, const struct workload_entry *trace,
                                          const char *kind, const char *name, const char *summary)
{
    FOR_EACH (const struct workload_entry, other, chosen)
        if (other->facts.name == name)
            fail("%s and a way to time %s would both be named '%s'; rename one", other->argument,
                 trace->argument, name);
    struct workload_entry *entry = new_entry(kind, name, trace->argument, summary);
    entry->is_replayed = true;
    g_ptr_array_add(chosen, entry);
    return entry;
}

void workloads_add_variants(GPtrArray *chosen, bool is_cold, const GArray *pressures)
{
    for (guint index = 0, count = chosen->len; index < count; index++) {
        const struct workload_entry *trace = chosen->pdata[index];
        const char *name = trace->facts.name;
        if (!is_trace(trace->facts))
            continue;
        if (is_cold)
            add_variant(
                chosen, trace, "cold-trace", format_text("%s" COLD_SUFFIX, name),
                format_text("All of %s from cold, with its misses, growth and changes", name))
                ->is_cold = true;
        FOR_EACH_ELEMENT (const uint32_t, level, pressures) {
            struct workload_entry *entry = add_variant(
                chosen, trace, PRESSURE_KIND, format_text("%s-pressure-%u", name, *level),
                format_text("%s, with other work between its sends", name));
            entry->pressure = *level;
            entry->facts.family = format_text("%s-pressure", name);
            entry->facts.parameter = "calls and loads in 16 sends";
            entry->facts.value = *level;
        }
    }
}
