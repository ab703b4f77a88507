/* Runs are first joined by machine. If there are several, each workload's name then gets @NAME. */
#include "cli/analysis/merge.h"

#include "cli/analysis/rows.h"
#include "cli/analysis/sibling.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/model/folder.h"

/* Runs that differ in any of these would be pooled under one heading that fits only some. */
static const char *const shared_fields[] = {
    "machine.architecture", "machine.cpu", "commit",           "compiler", "flags", "link", "seed",
    "precision_percent",    "rounds",      "slice_nanoseconds"};

struct machine {
    const char *name;
    const char *first_folder;
    struct results *first;   /* The run that the others must be like. */
    struct results *results; /* What they come to. */
    bool has_shard[MOST_SHARDS + 1];
};

static int shard_field(const struct results *results, const char *field)
{
    return (int)CLAMP(json_number_value(results_field(results, field)), 0, MOST_SHARDS);
}

static const char *renamed(const char *name, const char *machine)
{
    return machine ? format_text("%s@%s", name, machine) : name;
}

/* With `machine`, each workload's name gets it as a suffix. Sets are moved, and means are left to
 * be taken again. */
static void copy_into(struct results *into, const struct results *from, const char *machine)
{
    FOR_EACH_JSON (backend, results_field(from, "backends"))
        if (!results_backend(into, json_text(backend, "name")))
            json_array_append(json_object_get(into->manifest, "backends"), backend);

    FOR_EACH_JSON (entry, results_field(from, "workloads")) {
        struct workload_facts facts = workload_facts_of(entry);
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
    FOR_EACH (const struct row, original, from->rows) {
        struct row row = *original;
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

static bool differ(const struct results *one, const struct results *other, const char *field)
{
    const json_t *ours = results_field(one, field), *theirs = results_field(other, field);
    return ours != theirs && !json_equal(ours, theirs);
}

#define NAME_THEM "; to set them side by side, give each a name with --names"
#define SAME_OPTIONS "; give every shard the same options"

static const char *why_not_joinable(const struct results *first, const struct results *run)
{
    for (size_t index = 0; index < G_N_ELEMENTS(shared_fields); index++)
        if (differ(first, run, shared_fields[index]))
            return format_text("differ in %s" NAME_THEM, shared_fields[index]);
    if (!results_field(run, "precision_percent") && differ(first, run, "sets"))
        return "differ in sets" NAME_THEM;
    if (differ(first, run, "shard.count"))
        return "are not shards of one run" NAME_THEM;
    if (differ(first, run, "shard.workloads"))
        return "divide different lists of workloads" SAME_OPTIONS;
    if (shard_field(run, "shard.count") && differ(first, run, "backends"))
        return "differ in their back ends or paths" SAME_OPTIONS;
    return NULL;
}

static void require_joinable(const struct machine *machine, const struct results *run,
                             const char *folder)
{
    const char *why = why_not_joinable(machine->first, run);
    if (why)
        fail("%s and %s %s", machine->first_folder, folder, why);
    const json_t *taken = json_object_get(machine->results->manifest, "workloads");
    FOR_EACH_JSON (offered, results_field(run, "workloads")) {
        const char *name = json_text(offered, "name");
        if (json_named(taken, name))
            fail("%s measures %s a second time on %s" NAME_THEM, folder, name, machine->name);
    }
}

/* The manifest is the first run's, but the worth of each other run needs that run's own. */
static void keep_vms(json_t *manifest, const struct results *run)
{
    g_autoptr(json_t) vms = json_array();
    json_array_extend(vms, json_object_get(manifest, "other_vms"));
    if (results_field(run, "vm"))
        json_array_append_new(vms, json_pack("{sO sO*}", "vm", results_field(run, "vm"), "tuning",
                                             results_field(run, "tuning")));
    json_array_extend(vms, json_object_get(run->manifest, "other_vms"));
    if (json_array_size(vms))
        json_object_set(manifest, "other_vms", vms);
}

static void add_run(GPtrArray *machines, const char *folder, const char *name)
{
    struct results *run = results_read(folder);
    if (json_object_get(run->manifest, "machines"))
        fail("%s holds several machines already; merge the original runs", folder);
    name = g_intern_string(name ? name : results_text(run, "machine.cpu"));
    struct machine *machine = NULL;
    FOR_EACH (struct machine, known, machines)
        machine = known->name == name ? known : machine;
    if (!machine) {
        machine = g_memdup2(&(struct machine){name, folder, run, .results = empty_like(run)},
                            sizeof *machine);
        g_ptr_array_add(machines, machine);
    }
    require_joinable(machine, run, folder);
    machine->has_shard[shard_field(run, "shard.index")] = true;
    copy_into(machine->results, run, NULL);
    if (run != machine->first) {
        keep_vms(machine->results->manifest, run);
        results_free(run);
    }
}

static bool is_whole(const struct machine *machine)
{
    return !memchr(machine->has_shard + 1, false,
                   (size_t)shard_field(machine->first, "shard.count"));
}

/* One run's shards may have landed on several kinds of machine, as they do in a CI matrix. */
static bool report_missing_shards(const GPtrArray *machines)
{
    g_autoptr(GPtrArray) partial = g_ptr_array_new();
    int count = 0, missing = 0;
    FOR_EACH (struct machine, machine, machines)
        if (!is_whole(machine)) {
            g_ptr_array_add(partial, machine);
            count = MAX(count, shard_field(machine->first, "shard.count"));
        }
    for (int shard = 1; shard <= count; shard++) {
        bool is_there = false;
        FOR_EACH (const struct machine, machine, partial)
            is_there |= machine->has_shard[shard];
        if (!is_there)
            notice("shard %d/%d is missing", shard, count);
        missing += !is_there;
    }
    return missing;
}

static struct results *side_by_side(const GPtrArray *machines)
{
    struct results *merged = results_new();
    json_t *entries = json_array();
    json_object_update_new(merged->manifest,
                           json_pack("{so s[]}", "machines", entries, "backends"));
    FOR_EACH (const struct machine, machine, machines) {
        json_t *entry = json_pack("{ss}", "name", machine->name);
        json_object_update_missing(entry, machine->results->manifest);
        json_object_del(entry, "workloads");
        json_array_append_new(entries, entry);
        copy_into(merged, machine->results, machine->name);
        results_free(machine->results);
    }
    return merged;
}

struct results *merge_runs(char *const *folders, char *const *names, bool *lacks_shard)
{
    g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func(g_free);
    for (size_t index = 0; folders[index]; index++)
        add_run(machines, folders[index], names ? names[index] : NULL);
    *lacks_shard = report_missing_shards(machines);
    FOR_EACH (const struct machine, machine, machines) {
        add_sibling_facts(machine->results);
        if (is_whole(machine)) {
            add_mean_rows(machine->results);
            add_predicted_rows(machine->results);
        }
    }
    const struct machine *first = machines->pdata[0];
    struct results *merged = machines->len == 1 ? first->results : side_by_side(machines);
    json_object_set(merged->manifest, "measured_by", json_object_get(merged->manifest, "command"));
    return merged;
}
