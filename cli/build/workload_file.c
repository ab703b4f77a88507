/* A user's C file of workloads becomes a shared object for each adapter, which workers load. It is
 * always built in the workspace, so both sides of a gate run the very same code. */
#include "cli/build/workloads.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/subjects.h"
#include "cli/build/user_file.h"
#include "cli/build/workspace.h"
#include "cli/model/results.h"

#define OWN_API "sendlab"

static const char *build_object(const char *target, const char *api)
{
    static GData *built;
    const char *goal = format_text("build/user/%s/%s.so", target, api);
    if (!g_datalist_get_data(&built, goal))
        workspace_build(WORDS("FLAVOR=", format_text("%s.absent", goal)));
    g_datalist_set_data(&built, goal, &built);
    return workspace_path("%s", goal);
}

const char *workload_object(const struct workload_entry *entry, const struct backend *backend)
{
    const char *adapter = backend->adapter ? backend->adapter : backend->name;
    return entry->target
               ? build_object(entry->target, backend->role == ROLE_PEER ? adapter : OWN_API)
               : NULL;
}

static const json_t *describe_file(const char *path, const char *target)
{
    g_autofree char *output = NULL;
    catalogue_of(workspace_root()); /* Builds the worker. */
    child_run(&(struct child){.arguments = WORDS(catalogue_worker(workspace_root()), "--describe",
                                                 build_object(target, OWN_API)),
                              .output = &output});
    const json_t *answer = json_loads(output, 0, NULL);
    if (!answer || json_object_get(answer, "error"))
        fail("%s: %s", path, answer ? json_text(answer, "error") : "a worker cannot load it");
    return json_object_get(answer, "workloads");
}

/* Reports and means go by these kinds. */
static void require_plain_kind(const char *path, const char *kind)
{
    if (g_strv_contains(WORDS("trace", "cold-trace", PRESSURE_KIND, "program", "mean"), kind))
        fail("%s: '%s' cannot be a workload's kind; give it another .kind", path, kind);
}

const GPtrArray *workloads_in_file(const char *root, const char *path)
{
    static GData *kept;
    if (!json_object_get(catalogue_of(root), "files"))
        fail("the sendlab in %s is too old to run %s", root, path);
    g_autofree char *source = g_canonicalize_filename(path, NULL);
    GPtrArray *entries = g_datalist_get_data(&kept, source);
    if (entries)
        return entries;
    entries = g_ptr_array_new();
    g_datalist_set_data(&kept, source, entries);

    const char *target = format_text("%s.workload", user_file_copy(source, ".workload.c"));
    user_file_settle(target, &(struct revision){0}, file_digest(source));
    FOR_EACH_JSON (item, describe_file(path, target)) {
        const struct workload_facts facts = workload_facts_of(item);
        const struct workload_entry entry = {
            .facts = facts, .argument = format_text("%s:%s", source, facts.name), .target = target};
        require_plain_kind(path, facts.kind);
        FOR_EACH (const struct workload_entry, other, entries)
            if (other->argument == entry.argument)
                fail("%s has two workloads named '%s'; rename one", path, facts.name);
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    return entries;
}
