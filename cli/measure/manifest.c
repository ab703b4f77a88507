/* What a reader needs to repeat a run, or to tell whether two runs can be compared. */
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/measure/plan.h"

static json_t *valid_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

/* A tree without a repository of its own may lie inside somebody else's, so git is not asked. If it
 * was installed from one, the commit is in the file `installed`. */
static json_t *commit_of(const char *root)
{
    g_autofree char *repository = g_build_filename(root, ".git", NULL);
    g_autofree char *installed = g_build_filename(root, "installed", NULL);
    g_autofree char *commit = NULL;
    if (g_file_test(repository, G_FILE_TEST_EXISTS))
        commit = child_first_line(
            root, WORDS("git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"));
    else
        g_file_get_contents(installed, &commit, NULL, NULL);
    return valid_string(commit ? g_strchomp(commit) : "");
}

void manifest_stamp(struct results *results)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    json_t *command = json_pack("[s]", "sendlab");
    for (const char *const *word = command_arguments(); *word; word++)
        json_array_append_new(command, valid_string(*word));
    json_object_update_new(results->manifest,
                           json_pack("{ss ss ss so}", "kind", command_arguments()[0], "version",
                                     SENDLAB_VERSION, "date", date, "command", command));
}

static void add_machine(json_t *manifest, const json_t *catalogue, int cpu)
{
    json_t *machine = json_deep_copy(json_object_get(catalogue, "machine"));
    /* In a manifest "cpu" is the model, since that is what decides whether runs compare. */
    json_object_set(machine, "cpu", json_object_get(machine, "cpu_model"));
    json_object_del(machine, "cpu_model");
    json_object_set_new(machine, "measured_on", json_integer(cpu));
    json_object_set_new(manifest, "machine", machine);
}

static void add_backends(struct results *results, const struct plan *plan)
{
    json_t *backends = json_array();
    json_object_set_new(results->manifest, "backends", backends);
    for (guint index = 0; index < plan->subjects->len; index++) {
        const struct subject *subject = plan->subjects->pdata[index];
        const struct backend *backend = subject->backend;
        if (!json_named(backends, backend->name))
            json_array_append_new(backends, json_pack("{ss ss ss s{}}", "name", backend->name,
                                                      "role", backend_role_name(backend->role),
                                                      "summary", subject->summary, "probes"));
        if (backend->role == ROLE_PEER)
            json_object_set(json_named(backends, backend->name), "library",
                            subject_library(subject));
        if (*subject->probe)
            json_object_set_new(json_object_get(json_named(backends, backend->name), "probes"),
                                plan_path(plan, subject), json_string(subject->probe));
    }
}

void manifest_fill(struct results *results, const struct plan *plan)
{
    const json_t *catalogue = catalogue_of(workspace_root());
    const json_t *build = json_object_get(catalogue, "build");
    const struct schedule *schedule = &plan->schedule;
    manifest_stamp(results);
    json_object_update_new(
        results->manifest,
        json_pack("{so ss ss ss sI si si sI si sb}", "commit", commit_of(tree_root()), "compiler",
                  json_text(build, "compiler"), "flags", json_text(build, "flags"), "link",
                  plan->link, "seed", (json_int_t)schedule->seed, "sets", (int)plan->sets, "rounds",
                  (int)schedule->rounds, "slice_nanoseconds",
                  (json_int_t)schedule->slice_nanoseconds, "floors", (int)schedule->floors, "quick",
                  plan->quick));
    if (plan->shard)
        json_object_set_new(results->manifest, "shard",
                            json_pack("{si si ss}", "index", (int)plan->shard, "count",
                                      (int)plan->shard_count, "workloads", plan->digest));
    add_machine(results->manifest, catalogue, schedule->cpu);
    add_backends(results, plan);
    for (guint index = 0; index < plan->workloads->len; index++)
        results_add_workload(results,
                             ((const struct workload_entry *)plan->workloads->pdata[index])->facts);
}
