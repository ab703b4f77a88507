/* From a plan and the workers' catalogue to a manifest. */
#include "cli/measure/plan.h"

#include "cli/build/subjects.h"
#include "cli/build/workspace.h"

static void add_machine(json_t *manifest, const json_t *catalogue, uint32_t cpu)
{
    json_t *machine = json_deep_copy(json_object_get(catalogue, "machine"));
    /* In a manifest "cpu" is the model, since that is what decides whether runs compare. */
    json_object_set(machine, "cpu", json_object_get(machine, "cpu_model"));
    json_object_del(machine, "cpu_model");
    json_object_set_new(machine, "measured_on", json_integer(cpu));
    json_object_set_new(manifest, "machine", machine);
}

static void add_backends(struct results *results, const struct run_plan *plan)
{
    json_t *backends = json_array();
    json_object_set_new(results->manifest, "backends", backends);
    g_autoptr(GPtrArray) subjects = g_ptr_array_copy(plan->subjects, NULL, NULL);
    g_ptr_array_extend(subjects, plan->asked, NULL, NULL);
    FOR_EACH (const struct subject, subject, subjects) {
        const struct backend *backend = subject->backend;
        if (!json_named(backends, backend->name))
            json_array_append_new(backends, json_pack("{ss ss ss s{}}", "name", backend->name,
                                                      "role", role_names[backend->role], "summary",
                                                      subject->summary, "probes"));
        json_t *entry = json_named(backends, backend->name);
        if (backend->base)
            json_object_update_new(entry, json_pack("{ss sO}", "base", backend->base->name,
                                                    "parameters", backend->parameters));
        if (backend->sha256)
            json_object_update_new(entry, json_pack("{ss sb}", "sha256", backend->sha256, "checked",
                                                    !plan->unchecked));
        if (backend->role == ROLE_PEER)
            json_object_set(entry, "library", subject->library);
        if (*subject->probe)
            json_object_set_new(json_object_get(entry, "probes"), subject->id.path->name,
                                json_string(subject->probe));
    }
}

struct results *manifest_of(const struct run_plan *plan)
{
    struct results *results = results_new();
    const json_t *catalogue = catalogue_of(workspace_root());
    const json_t *build = json_object_get(catalogue, "build");
    const struct schedule *schedule = &plan->schedule;
    json_object_update_new(
        results->manifest,
        json_pack("{ss ss ss ss sI si si sI sb}", "commit", tree_commit(tree_root()), "compiler",
                  json_text(build, "compiler"), "flags", json_text(build, "flags"), "link",
                  linkage_names[plan->link], "seed", (json_int_t)schedule->seed, "sets",
                  (int)plan->sets, "rounds", (int)schedule->rounds, "slice_nanoseconds",
                  (json_int_t)schedule->slice_nanoseconds, "quick", plan->quick));
    if (!plan->sets && !plan->exact)
        json_object_update_new(results->manifest,
                               json_pack("{sf sf}", "precision_percent", plan->precision,
                                         "time_limit_seconds", plan->time_limit));
    if (plan->shard)
        json_object_set_new(results->manifest, "shard",
                            json_pack("{si si ss}", "index", (int)plan->shard, "count",
                                      (int)plan->shard_count, "workloads", plan->digest));
    if (plan->logged_trace)
        json_object_set_new(results->manifest, "vm",
                            json_pack("{sf ss ss* ss*}", "seconds", plan->vm_seconds, "trace",
                                      plan->logged_trace, "reference",
                                      plan->reference ? plan->reference->id.backend : NULL, "path",
                                      plan->reference ? plan->reference->id.path->name : NULL));
    add_machine(results->manifest, catalogue, schedule->cpu);
    add_backends(results, plan);
    return results;
}
