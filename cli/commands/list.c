/* `sendlab list`: the names that the other commands take, one a line, the name first. */
#include "cli/base/options.h"
#include "cli/build/choice.h"
#include "cli/build/points.h"
#include "cli/build/workloads.h"
#include "cli/build/workspace.h"
#include "cli/model/results.h"

/* Reads the summary from the source, since asking every back end would mean building them all. */
static const char *summary_in_source(const struct backend *backend)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "\nSENDLAB_BACKEND\\(\\s*\\.summary\\s*=\\s*\"((\"\\s*\"|[^\"])*)\"",
        text_in(format_text("%s/%s", tree_root(), backend->source)), G_REGEX_RAW, 0);
    g_auto(GStrv) pieces =
        g_regex_split_simple("\"\\s*\"", g_strv_length(parts) > 1 ? parts[1] : "", G_REGEX_RAW, 0);
    return interned(g_strjoinv("", pieces));
}

static const char *summary_of(const struct backend *backend)
{
    if (backend->role == ROLE_TWIN)
        return format_text("%.*s, with its C probe in place of the assembly",
                           (int)strlen(backend->name) - 2, backend->name);
    if (backend->role == ROLE_BOUND)
        return BOUND_SUMMARY;
    if (backend->source)
        return summary_in_source(backend);
    FOR_EACH_PEER (peer)
        if (g_str_equal(peer->name, backend->name))
            return peer_absence(peer->name) ? format_text("absent: %s", peer_absence(peer->name))
                                            : peer->summary;
    return json_text(description_of(workspace_root(), backend), "summary");
}

static void print_entry(bool name_only, const char *name, const char *mark, const char *summary)
{
    if (name_only)
        puts(name);
    else
        printf("%-22s %-8s %s\n", name, mark, summary);
}

static void list_backends(bool names_only)
{
    g_autoptr(GPtrArray) backends = backends_in_tree(tree_root());
    FOR_EACH (const struct backend, backend, backends)
        print_entry(names_only, backend->name, role_names[backend->role],
                    names_only ? "" : summary_of(backend));
}

static void list_workloads(bool names_only)
{
    const GPtrArray *workloads = workloads_known(workspace_root());
    FOR_EACH (const struct workload_entry, workload, workloads)
        print_entry(names_only, workload->facts.name, workload->usual ? "usual" : "",
                    workload->facts.summary);
}

static void list_counters(bool names_only)
{
    FOR_EACH_JSON (counter, json_object_get(catalogue_of(workspace_root()), "counters")) {
        const char *lack = json_text(counter, "unavailable");
        g_autofree char *summary =
            g_strconcat(json_text(counter, "summary"), *lack ? "; unavailable: " : "", lack, NULL);
        print_entry(names_only, json_text(counter, "name"),
                    json_is_true(json_object_get(counter, "default")) ? "usual" : "", summary);
    }
}

static void list_parameters(const char *argument)
{
    const struct backend *backend = backend_find(argument);
    if (!backend->source)
        return;
    FOR_EACH_JSON (parameter,
                   json_object_get(description_of(workspace_root(), backend), "parameters")) {
        printf("%-18s %s: %s (default %s)\n", json_text(parameter, "name"),
               json_text(parameter, "summary"), json_text(parameter, "choices"),
               parameter_default(parameter));
    }
}

static int list(void)
{
    bool names_only = false;
    char **operands =
        read_flags(FLAGS({"names", "names alone, for completion", .given = &names_only}), NULL);
    const char *what = operands[0];
    if (!what || g_strv_length(operands) != (g_str_equal(what, "parameters") ? 2 : 1))
        fail_usage("say what to list: backends, workloads, counters or parameters BACKEND");
    const char *const *lists = WORDS("backends", "workloads", "counters", "parameters");
    if (!g_strv_contains(lists, what))
        fail_unknown("list", what, lists);
    if (g_str_equal(what, "backends"))
        list_backends(names_only);
    else if (g_str_equal(what, "parameters"))
        list_parameters(operands[1]);
    else if (!names_only || g_file_test(catalogue_worker(workspace_root()), G_FILE_TEST_EXISTS))
        (g_str_equal(what, "workloads") ? list_workloads : list_counters)(names_only);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "list", .summary = "List back ends, workloads, counters or parameters", .run = list,
        .operands = "backends|workloads|counters|parameters [BACKEND]",
        .details = "Those marked 'usual' are in a run that names none. With --names, there are no\n"
                   "workloads or counters until something has been built.");
