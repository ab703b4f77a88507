/* `sendlab merge`: join the shards of a run, and set different machines side by side. */
#include "cli/analysis/rows.h"
#include "cli/analysis/sibling.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/commands/run_options.h"
#include "cli/measure/plan.h"
#include "cli/model/folder.h"

/* Runs that differ in any of these would be pooled under one heading that fits only some. */
static const char *const shared_fields[] = {
    "machine.architecture", "machine.cpu", "commit",           "compiler", "flags", "link", "seed",
    "precision_percent",    "rounds",      "slice_nanoseconds"};

struct machine {
    const char *name;
    const char *first_folder;
    struct results *results;
    GHashTable *shards; /* The indexes seen. */
    json_int_t shard_count;
    const char *shared_out; /* The digest of the workloads that its shards divide. */
};

static json_int_t shard_field(const struct results *results, const char *key)
{
    const json_t *shard = json_object_get(results->manifest, "shard");
    return (json_int_t)CLAMP(json_number_value(json_object_get(shard, key)), 0, MOST_SHARDS);
}

static const char *renamed(const char *name, const char *machine)
{
    g_autofree char *joined = g_strconcat(name, machine ? "@" : NULL, machine, NULL);
    return g_intern_string(joined);
}

/* With `machine`, each workload's name gets it as a suffix. Sets are moved, and means are left to
 * be taken again. */
static void copy_into(struct results *into, const struct results *from, const char *machine)
{
    const json_t *backends = json_object_get(from->manifest, "backends");
    for (size_t index = 0; index < json_array_size(backends); index++)
        if (!results_backend(into, json_text(json_array_get(backends, index), "name")))
            json_array_append(json_object_get(into->manifest, "backends"),
                              json_array_get(backends, index));

    const json_t *workloads = json_object_get(from->manifest, "workloads");
    for (size_t index = 0; index < json_array_size(workloads); index++) {
        struct workload_facts facts = workload_facts_of(json_array_get(workloads, index));
        if (!machine && is_mean(facts.name))
            continue;
        for (GPtrArray *sets = results_sets(from, facts.name); sets->len;) {
            struct process_set *set = g_ptr_array_steal_index(sets, 0);
            set->workload = renamed(set->workload, machine);
            results_add_set(into, set);
        }
        facts.name = renamed(facts.name, machine);
        facts.family = renamed(facts.family, machine);
        results_add_workload(into, facts);
    }
    for (guint index = 0; index < from->rows->len; index++) {
        struct row row = *(const struct row *)from->rows->pdata[index];
        row.workload = renamed(row.workload, machine);
        if (!is_mean(row.workload))
            results_add_row(into, row);
    }
}

static struct results *empty_like(const struct results *model)
{
    struct results *results = results_new();
    json_object_update_new(results->manifest, json_deep_copy(model->manifest));
    json_object_update_new(results->manifest, json_pack("{s[] s[]}", "workloads", "backends"));
    json_object_del(results->manifest, "shard");
    json_object_del(results->manifest, "inputs");
    return results;
}

static void require_joinable(const struct machine *machine, const struct results *run,
                             const char *folder)
{
    static const char advice[] = "to set them side by side, give each a name with --names";
    for (size_t index = 0; index < G_N_ELEMENTS(shared_fields); index++) {
        const json_t *ours = results_field(machine->results, shared_fields[index]);
        const json_t *theirs = results_field(run, shared_fields[index]);
        if (ours != theirs && !json_equal(ours, theirs))
            fail(STATUS_BAD_INPUT, "%s and %s differ in %s; %s", machine->first_folder, folder,
                 shared_fields[index], advice);
    }
    if (!results_field(run, "precision_percent") &&
        json_integer_value(results_field(run, "sets")) !=
            json_integer_value(results_field(machine->results, "sets")))
        fail(STATUS_BAD_INPUT, "%s and %s differ in sets; %s", machine->first_folder, folder,
             advice);
    if (shard_field(run, "count") != machine->shard_count)
        fail(STATUS_BAD_INPUT, "%s and %s are not shards of one run; %s", machine->first_folder,
             folder, advice);
    if (results_text(run, "shard.workloads") != machine->shared_out)
        fail(STATUS_BAD_INPUT,
             "%s and %s divide different lists of workloads; give every shard the same options",
             machine->first_folder, folder);
    if (machine->shard_count && g_hash_table_size(machine->shards) &&
        !json_equal(results_field(machine->results, "backends"), results_field(run, "backends")))
        fail(STATUS_BAD_INPUT,
             "%s and %s differ in their back ends or paths; give every shard the same options",
             machine->first_folder, folder);
    const json_t *taken = json_object_get(machine->results->manifest, "workloads");
    const json_t *offered = json_object_get(run->manifest, "workloads");
    for (size_t index = 0; index < json_array_size(offered); index++) {
        const char *name = json_text(json_array_get(offered, index), "name");
        if (json_named(taken, name))
            fail(STATUS_BAD_INPUT, "%s measures %s a second time on %s; %s", folder, name,
                 machine->name, advice);
    }
}

static void add_run(GArray *machines, const char *folder, const char *name)
{
    struct results *run = results_read(folder);
    if (json_object_get(run->manifest, "machines"))
        fail(STATUS_BAD_INPUT, "%s holds several machines already; merge the original runs",
             folder);
    name = g_intern_string(name ? name : results_text(run, "machine.cpu"));
    guint place = 0;
    while (place < machines->len && g_array_index(machines, struct machine, place).name != name)
        place++;
    if (place == machines->len) {
        const struct machine first = {name,
                                      folder,
                                      empty_like(run),
                                      g_hash_table_new(NULL, NULL),
                                      shard_field(run, "count"),
                                      results_text(run, "shard.workloads")};
        g_array_append_val(machines, first);
    }
    const struct machine *machine = &g_array_index(machines, struct machine, place);
    require_joinable(machine, run, folder);
    g_hash_table_add(machine->shards, GINT_TO_POINTER(shard_field(run, "index")));
    copy_into(machine->results, run, NULL);
    results_free(run);
}

static bool is_whole(const struct machine *machine)
{
    return g_hash_table_size(machine->shards) >= machine->shard_count;
}

/* One run's shards may have landed on several kinds of machine, as they do in a CI matrix. */
static bool report_missing_shards(const GArray *machines)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    json_int_t count = 0;
    FOR_EACH_ELEMENT (const struct machine, machine, machines) {
        if (is_whole(machine))
            continue;
        count = MAX(count, machine->shard_count);
        for (json_int_t shard = 1; shard <= count; shard++)
            if (g_hash_table_contains(machine->shards, GINT_TO_POINTER(shard)))
                g_hash_table_add(seen, GINT_TO_POINTER(shard));
    }
    for (json_int_t shard = 1; shard <= count; shard++)
        if (!g_hash_table_contains(seen, GINT_TO_POINTER(shard)))
            notice("shard %d/%d is missing", (int)shard, (int)count);
    return g_hash_table_size(seen) < count;
}

static struct results *side_by_side(const GArray *machines)
{
    struct results *merged = results_new();
    json_t *entries = json_array();
    json_object_update_new(merged->manifest,
                           json_pack("{so s[]}", "machines", entries, "backends"));
    FOR_EACH_ELEMENT (const struct machine, machine, machines) {
        json_t *entry = json_pack("{ss}", "name", machine->name);
        json_object_update_missing(entry, machine->results->manifest);
        json_object_del(entry, "workloads");
        json_array_append_new(entries, entry);
        copy_into(merged, machine->results, machine->name);
        results_free(machine->results);
    }
    return merged;
}

static int merge(int argc, char **argv)
{
    const char *out = NULL, *typed_names = NULL;
    read_flags(argc, argv, FLAGS({"out", .text = &out}, {"names", .text = &typed_names}), NULL);
    if (!out || !*out || optind == argc)
        fail_usage("give the folders to merge, and --out DIR");
    g_auto(GStrv) names = typed_names ? g_strsplit(typed_names, ",", -1) : NULL;
    if (names &&
        ((int)g_strv_length(names) != argc - optind || !g_utf8_validate(typed_names, -1, NULL) ||
         g_strv_contains((const char *const *)names, "")))
        fail_usage("--names needs one name for each of the %d folders", argc - optind);
    const struct destination *destination = destination_claim(out);

    g_autoptr(GArray) machines = g_array_new(FALSE, FALSE, sizeof(struct machine));
    for (int index = optind; index < argc; index++)
        add_run(machines, argv[index], names ? names[index - optind] : NULL);
    if (is_input(format_text("%s/manifest.json", out)))
        fail(STATUS_BAD_INPUT, "will not write %s: it is one of the runs to merge", out);
    const bool missing = report_missing_shards(machines);
    FOR_EACH_ELEMENT (const struct machine, machine, machines) {
        add_sibling_facts(machine->results);
        if (is_whole(machine)) {
            add_mean_rows(machine->results);
            add_predicted_rows(machine->results);
        }
        g_hash_table_unref(machine->shards);
    }

    struct results *merged = machines->len == 1 ? g_array_index(machines, struct machine, 0).results
                                                : side_by_side(machines);
    json_object_set(merged->manifest, "measured_by", json_object_get(merged->manifest, "command"));
    conclude_run(merged, destination);
    return missing ? STATUS_FINDING : STATUS_FINE;
}

SENDLAB_COMMAND(.name = "merge", .summary = "Join shards, and set machines side by side",
                .run = merge,
                .usage =
                    "DIR... [--names A,B] --out DIR\n\n"
                    "  --names A,B  a machine's name for each folder (its CPU's model); folders\n"
                    "               of one name are joined\n"
                    "  --out DIR    a new folder, or an earlier run's to replace\n\n"
                    "The exit status is 1 if a shard is missing.\n");
