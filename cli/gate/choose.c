/* From the selections in gate.ini to the rows that one tree has. Each tree is asked for itself, so
 * a back end or a path that only one of them has comes out as missing or new. */
#include "cli/gate/side.h"

#include "cli/base/child.h"
#include "cli/base/format.h"

#include <math.h>

static const char *const groups[] = {
    [ROLE_CORE] = "core", [ROLE_TWIN] = "twins", [ROLE_VARIANT] = "variants"};

static const char *backend_part(const char *word)
{
    return format_text("%.*s", (int)strcspn(word, "/"), word);
}

/* `path` is NULL for any. */
static bool selects(const GPtrArray *words, const struct backend *backend, const char *path)
{
    for (guint index = 0; backend->source && index < words->len; index++) {
        const char *name = backend_part(words->pdata[index]);
        const char *slash = strchr(words->pdata[index], '/');
        if ((g_str_equal(name, backend->name) || g_str_equal(name, groups[backend->role]) ||
             g_str_equal(name, "all")) &&
            (!slash || !path || g_str_equal(slash + 1, path)))
            return true;
    }
    return false;
}

static GPtrArray *every_word(const struct settings *settings)
{
    GPtrArray *words = g_ptr_array_new();
    for (enum method method = 0; method < METHODS; method++)
        for (guint index = 0; index < settings->selections[method]->len; index++)
            g_ptr_array_extend(
                words,
                g_array_index(settings->selections[method], struct selection, index).subjects, NULL,
                NULL);
    return words;
}

void require_backends(const struct settings *settings, const char *root, const char *other_root)
{
    g_autoptr(GPtrArray) backends = backends_in_tree(root);
    g_ptr_array_extend_and_steal(backends, backends_in_tree(other_root));
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const char *const *group = WORDS("core", "twins", "variants", "all"); *group; group++)
        g_ptr_array_add(names, (void *)*group);
    for (guint index = 0; index < backends->len; index++) {
        const struct backend *backend = backends->pdata[index];
        if (backend->source && !g_ptr_array_find(names, backend->name, NULL))
            g_ptr_array_add(names, (void *)backend->name);
    }

    const char *const *known = (const char *const *)names->pdata;
    const char *const *paths = WORDS("lookup", "send", "inline");
    g_autoptr(GPtrArray) words = every_word(settings);
    for (guint index = 0; index < words->len; index++) {
        const char *word = words->pdata[index];
        const char *slash = strchr(word, '/');
        if (g_str_has_suffix(word, ".c"))
            fail(STATUS_BAD_INPUT, "to be gated, %s must be in cache-variants/ and go by its name",
                 word);
        if (!g_strv_contains(known, backend_part(word)))
            fail_unknown("back end in this tree", backend_part(word), known);
        if (slash && !g_strv_contains(paths, slash + 1))
            fail_unknown("path", slash + 1, paths);
    }
}

/* Every selected back end on each selected path that its technique runs on. */
static GPtrArray *build_subjects(const struct side *side, const struct settings *settings)
{
    g_autoptr(GPtrArray) words = every_word(settings);
    g_autoptr(GPtrArray) backends = backends_in_tree(side->root);
    for (guint index = backends->len; index-- > 0;)
        if (!selects(words, backends->pdata[index], NULL))
            g_ptr_array_remove_index(backends, index);
    /* With no path, this only builds the workers that describe the back ends, all in one make. */
    g_autoptr(GPtrArray) no_paths = g_ptr_array_new();
    g_ptr_array_unref(subjects_choose(side->root, backends, no_paths, "shared"));

    GPtrArray *subjects = g_ptr_array_new();
    for (guint index = 0; index < backends->len; index++) {
        const struct backend *backend = backends->pdata[index];
        const json_t *paths = json_object_get(
            json_object_get(description_of(side->root, backend, "shared"), "subject"), "paths");
        for (size_t place = 0; place < json_array_size(paths); place++) {
            const struct subject subject = {
                .label = format_text("%s: %s", side->name, backend->name),
                .root = side->root,
                .backend = backend,
                .path = g_intern_string(json_string_value(json_array_get(paths, place))),
                .link = "shared"};
            if (selects(words, backend, subject.path))
                g_ptr_array_add(subjects, g_memdup2(&subject, sizeof subject));
        }
    }
    subjects_build(subjects);
    return subjects;
}

static void add_trial(GArray *trials, struct trial trial)
{
    guint place = trials->len;
    for (guint index = 0; index < trials->len; index++) {
        const struct trial *other = &g_array_index(trials, struct trial, index);
        if (other->workload->facts.name != trial.workload->facts.name)
            continue;
        if (other->subject == trial.subject)
            return;
        place = index + 1;
    }
    g_array_insert_val(trials, place, trial);
}

/* Both sides replay the working tree's traces, but each has its own synthetic workloads. */
static bool offers(const struct side *side, const struct workload_entry *workload)
{
    return g_str_equal(workload->facts.kind, "trace") ||
           json_named(json_object_get(catalogue_of(side->root), "workloads"), workload->facts.name);
}

static void add_trials(const struct side *side, GArray *trials, const struct selection *selection,
                       const GPtrArray *subjects)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, (void *)selection->workloads);
    g_autoptr(GPtrArray) workloads = workloads_choose(names);
    for (guint index = 0; index < workloads->len; index++) {
        struct workload_entry *workload = workloads->pdata[index];
        if (g_str_equal(workload->facts.kind, "program"))
            fail(STATUS_BAD_INPUT, "the gate cannot run %s; compare two stored runs of it",
                 workload->facts.name);
        for (guint place = 0; offers(side, workload) && place < subjects->len; place++) {
            const struct subject *subject = subjects->pdata[place];
            if (selects(selection->subjects, subject->backend, subject->path))
                add_trial(trials, (struct trial){workload, subject});
        }
    }
}

void side_choose(struct side *side, const struct settings *settings, uint64_t seed)
{
    g_autoptr(GPtrArray) subjects = build_subjects(side, settings);
    for (enum method method = 0; method < METHODS; method++) {
        const GArray *selections = settings->selections[method];
        side->trials[method] = g_array_new(FALSE, FALSE, sizeof(struct trial));
        for (guint index = 0; index < selections->len; index++)
            add_trials(side, side->trials[method],
                       &g_array_index(selections, struct selection, index), subjects);
    }

    const json_t *build = json_object_get(catalogue_of(side->root), "build");
    const json_t *machine = json_object_get(catalogue_of(side->root), "machine");
    side->results = results_new();
    json_object_update_new(
        side->results->manifest,
        json_pack("{ss ss ss sI s{ss ss}}", "compiler", json_text(build, "compiler"), "flags",
                  json_text(build, "flags"), "link", "shared", "seed", (json_int_t)seed, "machine",
                  "architecture", json_text(machine, "architecture"), "cpu",
                  json_text(machine, "cpu_model")));
}

struct row side_new_row(struct side *side, const struct trial *trial, const char *hash)
{
    struct workload_facts facts = trial->workload->facts;
    facts.hash = hash;
    if (*hash && !*results_workload(side->results, facts.name).hash)
        results_add_workload(side->results, facts);
    return (struct row){.workload = facts.name,
                        .backend = trial->subject->backend->name,
                        .path = trial->subject->path,
                        .value = NAN,
                        .low = NAN,
                        .high = NAN};
}
