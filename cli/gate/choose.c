/* From the selections in gate.ini to the rows that one tree has. Each tree is asked for itself, so
 * a back end or a path that only one of them has comes out as missing or new. */
#include "cli/base/format.h"
#include "cli/build/choice.h"
#include "cli/build/subjects.h"
#include "cli/build/workloads.h"
#include "cli/gate/side.h"
#include "cli/measure/checking.h"

#include <math.h>

static bool selects(const struct side *side, const GPtrArray *words, const struct subject *subject)
{
    FOR_EACH (const char, word, words) {
        const char *path = NULL;
        split_path(word, '/', &path);
        const GPtrArray *named = g_hash_table_lookup(side->backends, word);
        FOR_EACH (const struct backend, backend, named)
            if (backend->name == subject->backend->name &&
                (!path || path_named(path) == subject->id.path))
                return true;
    }
    return false;
}

/* Every selected back end on each selected path that its technique runs on. */
static GPtrArray *build_subjects(struct side *side, const struct settings *settings)
{
    g_autoptr(GPtrArray) words = every_word(settings);
    g_autoptr(GPtrArray) backends = g_ptr_array_new();
    side->backends = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (char, word, words) {
        GPtrArray *named = backends_of_word(&side->revision, word);
        g_hash_table_insert(side->backends, word, named);
        FOR_EACH (const struct backend, backend, named)
            backends_add(backends, backend);
    }
    GPtrArray *subjects = subjects_choose(side->revision.root, backends, NULL, false);
    for (guint index = subjects->len; index-- > 0;) {
        struct subject *subject = subjects->pdata[index];
        subject->id.backend = format_text("%s: %s", side->role, subject->backend->name);
        if (!selects(side, words, subject))
            g_ptr_array_remove_index(subjects, index);
    }
    subjects_build(subjects);
    FOR_EACH (const struct backend, backend, backends)
        if (g_str_equal(side->role, "new"))
            check_once(backend);
    return subjects;
}

static void add_row(GArray *rows, struct gated_row gated)
{
    FOR_EACH_ELEMENT (const struct gated_row, other, rows)
        if (other->workload->facts.name == gated.workload->facts.name &&
            other->subject == gated.subject)
            return;
    g_array_append_val(rows, gated);
}

/* Both sides replay the working tree's traces, but each has its own synthetic workloads. */
static bool offers(const struct side *side, const struct workload_entry *workload)
{
    return is_trace(workload->facts) ||
           json_named(json_object_get(catalogue_of(side->revision.root), "workloads"),
                      workload->facts.name);
}

static void add_rows(const struct side *side, GArray *rows, const struct selection *selection,
                     const GPtrArray *subjects)
{
    g_autoptr(GPtrArray) workloads = workloads_named(selection->workloads);
    FOR_EACH (struct workload_entry, workload, workloads) {
        if (is_program(workload->facts))
            fail(STATUS_BAD_INPUT, "the gate cannot run %s; compare two stored runs of it",
                 workload->facts.name);
        for (guint place = 0; offers(side, workload) && place < subjects->len; place++) {
            const struct subject *subject = subjects->pdata[place];
            if (selects(side, selection->subjects, subject))
                add_row(rows, (struct gated_row){workload, subject});
        }
    }
}

void side_choose(struct side *side, const struct settings *settings, uint64_t seed)
{
    fprintf(stderr, "Building: %s\n", side->revision.name);
    g_autoptr(GPtrArray) subjects = build_subjects(side, settings);
    for (enum method method = 0; method < METHODS; method++) {
        side->rows[method] = g_array_new(FALSE, FALSE, sizeof(struct gated_row));
        FOR_EACH_ELEMENT (const struct selection, selection, settings->selections[method])
            add_rows(side, side->rows[method], selection, subjects);
    }

    const json_t *build = json_object_get(catalogue_of(side->revision.root), "build");
    const json_t *machine = json_object_get(catalogue_of(side->revision.root), "machine");
    side->results = results_new();
    json_object_update_new(
        side->results->manifest,
        json_pack("{ss ss ss sI s{ss ss}}", "compiler", json_text(build, "compiler"), "flags",
                  json_text(build, "flags"), "link", "shared", "seed", (json_int_t)seed, "machine",
                  "architecture", json_text(machine, "architecture"), "cpu",
                  json_text(machine, "cpu_model")));
}

struct row side_new_row(struct side *side, const struct gated_row *gated, const char *hash)
{
    struct workload_facts facts = gated->workload->facts;
    facts.hash = hash;
    if (*hash && !*results_workload(side->results, facts.name).hash)
        results_add_workload(side->results, facts);
    return (struct row){.workload = facts.name,
                        .subject = {gated->subject->backend->name, gated->subject->id.path},
                        .figure = NO_ESTIMATE};
}
