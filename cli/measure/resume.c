/* Going on from earlier sets, provided that they measured the very same thing. */
#include "cli/measure/plan.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"

static void add_input(json_t *inputs, const char *name, const char *value)
{
    json_object_set_new(inputs, name, json_string(value));
}

static const char *joined(const GPtrArray *words)
{
    const char *all = "";
    FOR_EACH (const char, word, words)
        all = format_text("%s%s%s", all, *all ? "," : "", word);
    return all;
}

/* A trace has no hash until a worker has opened it. */
static const char *identity_of(const struct workload_entry *workload)
{
    if (!workload->is_replayed)
        return format_text("%.16s", workload->facts.hash);
    return format_text(
        "%.16s, replay %d", file_digest(workload->argument),
        (int)json_integer_value(json_object_get(catalogue_of(workspace_root()), "replay")));
}

static json_t *inputs_of(const struct run_plan *plan)
{
    json_t *inputs =
        json_pack("{sb sb ss ss}", "--explain", plan->explain, "--simulate", plan->simulate,
                  "--counters", joined(plan->schedule.counters), "--versus", joined(plan->versus));
    if (plan->stand_in)
        add_input(inputs, "--stand-in", "given");
    if (plan->schedule.interleaves)
        add_input(inputs, "--interleave", "given");
    FOR_EACH (const struct subject, subject, plan->subjects)
        add_input(inputs,
                  format_text("the subject %s:%s", subject->id.backend, subject->id.path->name),
                  format_text("%.16s", json_text(subject->library, "sha256")));
    FOR_EACH (const struct workload_entry, workload, plan->workloads)
        add_input(inputs, format_text("the workload %s", workload->facts.name),
                  identity_of(workload));
    return inputs;
}

/* The first member of `one` that `other` lacks or has otherwise, or NULL. */
static const char *first_difference(json_t *one, const json_t *other)
{
    FOR_EACH_KEY (key, one)
        if (!json_equal(json_object_get(one, key), json_object_get(other, key)))
            return key;
    return NULL;
}

static const char *difference(const struct results *earlier, const struct results *results)
{
    for (const char *const *field = WORDS("machine.cpu", "compiler", "flags", "link", "seed",
                                          "rounds", "slice_nanoseconds");
         *field; field++)
        if (!json_equal(results_field(earlier, *field), results_field(results, *field)))
            return *field;
    if (!json_equal(results_field(earlier, "machine.measured_on"),
                    results_field(results, "machine.measured_on")))
        return "--cpu";
    json_t *theirs = json_object_get(earlier->manifest, "inputs"),
           *ours = json_object_get(results->manifest, "inputs");
    const char *name = first_difference(ours, theirs);
    return name ? name : first_difference(theirs, ours);
}

void plan_recall(const struct run_plan *plan, struct results *results)
{
    json_object_set_new(results->manifest, "inputs", inputs_of(plan));
    struct results *earlier = plan->resume ? destination_recall(plan->destination) : NULL;
    const char *folder = plan->destination->folder;
    if (earlier && !results_field(earlier, "inputs"))
        fail("cannot resume %s: it was merged, or made before runs kept their sets", folder);
    if (earlier && difference(earlier, results))
        fail("cannot resume %s: %s differs from that run's; give the same options, or leave out "
             "--resume",
             folder, difference(earlier, results));

    guint sets = 0;
    FOR_EACH (struct workload_entry, workload, plan->workloads) {
        GPtrArray *kept = earlier ? results_sets(earlier, workload->facts.name) : NULL;
        while (kept && kept->len) {
            struct process_set *set = g_ptr_array_steal_index(kept, 0);
            workload->facts.hash = *workload->facts.hash ? workload->facts.hash : set_hash(set);
            sets += set->number > 0;
            results_add_set(results, set);
        }
    }
    if (plan->resume)
        notice("going on from %u finished set%s", sets, sets == 1 ? "" : "s");
    g_clear_pointer(&earlier, results_free);
    destination_begin(plan->destination, results, plan->resume);
}
