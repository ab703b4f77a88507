/* The workloads that can be named: the workers' own, and traces and programs, ours or a user's. */
#include "cli/base/command.h"
#include "cli/measure/measure.h"
#include "cli/measure/programs.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

static struct workload_entry *new_trace(const char *name, const char *path, const char *summary)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!g_utf8_validate(absolute, -1, NULL))
        fail(STATUS_BAD_INPUT, "%s: a trace's path must be UTF-8", path);
    const struct workload_entry entry = {
        .facts = {.name = g_intern_string(name),
                  .kind = "trace",
                  .family = g_intern_string(name),
                  .parameter = "",
                  .value = NAN,
                  .hash = "",
                  .summary = g_intern_string(summary)},
        .argument = g_intern_string(absolute),
        .usual = true,
    };
    return g_memdup2(&entry, sizeof entry);
}

static void add_shipped_traces(GPtrArray *known)
{
    g_autofree char *folder = g_build_filename(tree_root(), "traces", NULL);
    g_autoptr(GPtrArray) programs = stems_in_folder(folder, ".trace");
    for (guint index = 0; index < programs->len; index++) {
        const char *program = programs->pdata[index];
        g_autofree char *name = g_strconcat("trace-", program, NULL);
        g_autofree char *path = g_strdup_printf("%s/%s.trace", folder, program);
        g_autofree char *summary = g_strconcat(
            "Sends recorded from ",
            is_own_trace(name) ? "a program of our own that changes classes throughout" : program,
            NULL);
        g_ptr_array_add(known, new_trace(name, path, summary));
    }
}

GPtrArray *workloads_known(void)
{
    static GPtrArray *known;
    if (known)
        return known;
    known = g_ptr_array_new();
    add_shipped_traces(known);
    const json_t *named = json_object_get(catalogue_of(workspace_root()), "workloads");
    for (size_t index = 0; index < json_array_size(named); index++) {
        const json_t *item = json_array_get(named, index);
        const struct workload_entry entry = {
            .facts = workload_facts_of(item),
            .argument = json_text(item, "name"),
            .usual = json_is_true(json_object_get(item, "default")),
        };
        g_ptr_array_add(known, g_memdup2(&entry, sizeof entry));
    }
    programs_add_shipped(known);
    return known;
}

static bool answers_to(const struct workload_entry *entry, const char *name)
{
    return g_str_equal(name, entry->facts.name) || g_str_equal(name, entry->facts.family) ||
           g_str_equal(name, "all") || (g_str_equal(name, "usual") && entry->usual) ||
           (g_str_equal(name, "traces") && g_str_equal(entry->facts.kind, "trace")) ||
           (g_str_equal(name, "programs") && g_str_equal(entry->facts.kind, "program"));
}

void workloads_add(GPtrArray *chosen, struct workload_entry *entry)
{
    for (guint index = 0; index < chosen->len; index++) {
        const struct workload_entry *other = chosen->pdata[index];
        if (g_str_equal(other->argument, entry->argument))
            return;
        if (g_str_equal(other->facts.name, entry->facts.name))
            fail(STATUS_BAD_INPUT, "%s and %s would both be named '%s'; rename one",
                 other->argument, entry->argument, entry->facts.name);
    }
    g_ptr_array_add(chosen, entry);
}

static struct workload_entry *user_trace(const char *path)
{
    if (access(path, R_OK) != 0)
        fail(STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    g_autofree char *name = g_filename_display_basename(path);
    char *extension = strrchr(name, '.');
    if (extension && extension != name)
        *extension = '\0';
    if (!*g_strstrip(name) || is_mean(name))
        fail(STATUS_BAD_INPUT, "%s cannot give its name to a workload; rename it", path);
    return new_trace(name, path, "Sends replayed from a file");
}

static _Noreturn void fail_unknown_workload(const char *name)
{
    const GPtrArray *known = workloads_known();
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint index = 0; index < known->len; index++)
        g_ptr_array_add(names, (void *)((struct workload_entry *)known->pdata[index])->facts.name);
    fail_unknown("workload", name, (const char *const *)names->pdata);
}

GPtrArray *workloads_choose(const GPtrArray *names)
{
    const GPtrArray *known = workloads_known();
    GPtrArray *chosen = g_ptr_array_new();
    for (guint index = 0; index < names->len; index++) {
        const char *name = names->pdata[index];
        bool found = false;
        for (guint place = 0; place < known->len; place++) {
            if (answers_to(known->pdata[place], name)) {
                workloads_add(chosen, known->pdata[place]);
                found = true;
            }
        }
        if (found)
            continue;
        if (!strpbrk(name, "./") && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
            fail_unknown_workload(name);
        workloads_add(chosen,
                      g_str_has_suffix(name, ".sh") ? program_of_recipe(name) : user_trace(name));
    }
    return chosen;
}
