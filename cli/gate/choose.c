/* From the selections to the rows of each side. Each tree is asked for itself, so a back end, a
 * path or a workload that only one of them has comes out as missing or new. */
#include "cli/base/format.h"
#include "cli/build/checking.h"
#include "cli/build/choice.h"
#include "cli/build/user_file.h"
#include "cli/build/workloads.h"
#include "cli/build/workspace.h"
#include "cli/gate/side.h"
#include "cli/measure/plan.h"

/* What a selection came to on one side. */
struct finding {
    bool has_backend, has_workload, has_program, has_row;
    guint first_choice, choice_end;
};

/* To mix sendlab's back ends with a user's files would compare something with itself. */
static void require_of_project(const struct selection *selection, struct project project)
{
    const struct word word = word_parse(selection->word);
    if (project.is_users && !word.is_file && !word.place)
        fail("'%s' is no .c file of yours, so no change here could fail the gate; name your cache "
             "with --backends ./FILE.c or your runtime with NAME=PATH, or in " SETTINGS_FILE,
             selection->word);
    if (!project.is_users && word.place)
        fail("%s: run the gate in that runtime's own repository", selection->word);
    if (!project.is_users && word.is_file)
        fail("%s: run the gate in that file's own repository, or move it to cache-variants/ and "
             "give its name",
             word.name);
}

/* A file is the working tree's, unless only the base still has it. */
static const char *workloads_of(const struct side *side, const char *name)
{
    const bool is_base = g_str_equal(side->role, "base");
    const char *const folders[] = {side->revision.project.folder, side->revision.files};
    for (size_t index = 0; index < 1U + is_base && *name != '/'; index++)
        if (g_file_test(format_text("%s/%s", folders[index], name), G_FILE_TEST_IS_REGULAR))
            return format_text("%s/%s", folders[index], name);
    return name;
}

/* Both sides of a row replay one file, and the new side's selections come first. */
static void add_row(GArray *rows, struct gated_row gated)
{
    FOR_EACH_ELEMENT (const struct gated_row, other, rows)
        if (other->workload->facts.name == gated.workload->facts.name &&
            other->subject == gated.subject)
            return;
    g_array_append_val(rows, gated);
}

static GPtrArray *workloads_selected(const struct side *side, const struct selection *selection)
{
    if (!selection->command)
        return workloads_named(side->revision.root, workloads_of(side, selection->workloads));
    GPtrArray *workloads = g_ptr_array_new();
    workloads_add_command(workloads, selection->command);
    return workloads;
}

/* A program makes its own sends, so it has one row for each library. */
static bool add_choice(GArray *rows, struct workload_entry *workload, const struct choice *choice,
                       const GPtrArray *subjects)
{
    bool has_row = false;
    FOR_EACH (const struct subject, subject, subjects) {
        const struct backend *backend = subject->backend;
        if (!(backend->source || backend->library) || !choice_selects(choice, subject) ||
            (is_program(workload->facts) && !takes_programs(subject)))
            continue;
        add_row(rows, (struct gated_row){workload, subject});
        has_row = true;
    }
    return has_row;
}

static void add_rows(struct side *side, const struct selection *selection, struct finding *finding,
                     const GArray *choices, const GPtrArray *subjects, GPtrArray *seen)
{
    g_autoptr(GPtrArray) workloads = workloads_selected(side, selection);
    finding->has_workload = workloads->len;
    FOR_EACH (struct workload_entry, workload, workloads) {
        if (g_str_equal(side->role, "new"))
            workloads_add(seen, workload);
        finding->has_program |= is_program(workload->facts);
        if (is_program(workload->facts) && selection->method != BY_TIME) {
            if (!selection->is_timed_too)
                fail("%s: %s is a whole program, which can only be timed", selection->place,
                     workload->facts.name);
            finding->has_row = true;
            continue;
        }
        for (guint index = finding->first_choice; index < finding->choice_end; index++)
            finding->has_row |= add_choice(side->rows[selection->method], workload,
                                           &g_array_index(choices, struct choice, index), subjects);
    }
}

/* Returns a finding for each selection. */
static struct finding *choose_rows(struct side *side)
{
    fprintf(stderr, "Building: %s\n", side->revision.name);
    const struct selection *selections = (const void *)side->selections->data;
    struct finding *findings = g_new0(struct finding, side->selections->len);
    g_autoptr(GArray) choices = choices_new();
    for (guint index = 0; index < side->selections->len; index++) {
        findings[index].first_choice = choices->len;
        const char *word = selections[index].word;
        findings[index].has_backend = word_parse(word).place
                                          ? side_add_runtime(side, choices, word)
                                          : choices_add(choices, &side->revision, word);
        findings[index].choice_end = choices->len;
    }
    g_autoptr(GPtrArray) subjects = subjects_choose(side->revision.root, choices, NULL, false);
    FOR_EACH (struct subject, subject, subjects)
        subject->id.backend = format_text("%s: %s", side->role, subject->backend->name);
    subjects_build(subjects);
    require_built_alone(&side->revision);
    for (enum method method = 0; method < METHODS; method++)
        side->rows[method] = g_array_new(FALSE, FALSE, sizeof(struct gated_row));
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    for (guint index = 0; index < side->selections->len; index++)
        add_rows(side, &selections[index], &findings[index], choices, subjects, seen);
    return findings;
}

/* The word by which the base knows what the new side calls `text`. */
static const char *word_in_base(const struct side *base, const struct side *new, const char *text)
{
    const struct word word = word_parse(text);
    FOR_EACH_ELEMENT (const struct selection, own, base->selections) {
        const struct word former = word_parse(own->word);
        if (word.place && former.place && former.name == word.name)
            return format_text("%s%s", former.point, text + strlen(word.point));
    }
    const char *file = word.is_file ? word.name : NULL;
    g_autoptr(GPtrArray) shipped = backends_in_tree(new->revision.root);
    FOR_EACH (const struct backend, backend, shipped)
        file = backend->name == word.name && !word.place ? backend->source : file;
    if (!file || !holds(new->revision.files, file))
        return text;
    const char *former =
        revision_counterpart(&base->revision, &new->revision, file, !base->knows_its_rows);
    return former && word.is_file ? format_text("%s%s", former, text + strlen(file)) : text;
}

static void require_rows(const struct selection *selection, struct finding base, struct finding new)
{
    if (base.has_row || new.has_row)
        return;
    notice("%s: '%s' selects no row", selection->place, selection->word);
    if (!base.has_backend && !new.has_backend)
        fail_unknown_backend(selection->word);
    if (!base.has_workload && !new.has_workload)
        fail_unknown_workload(selection->workloads);
    if (base.has_program || new.has_program)
        fail("a whole program runs only on a back end's lookup path");
    fail("%s", word_parse(selection->word).path ? "its technique does not run on that path"
                                                : "it names no back end of this project");
}

static void start_results(struct side *side, uint64_t seed)
{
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

void sides_choose(struct side *base, struct side *new, uint64_t seed)
{
    const struct selection *selections = (const void *)new->selections->data;
    for (guint index = 0; index < new->selections->len; index++) {
        struct selection selection = selections[index];
        require_of_project(&selection, new->revision.project);
        if (!base)
            continue;
        selection.word = word_in_base(base, new, selection.word);
        g_array_insert_val(base->selections, index, selection);
    }
    g_autofree struct finding *in_new = choose_rows(new);
    g_autofree struct finding *in_base = base ? choose_rows(base) : NULL;
    for (guint index = 0; index < new->selections->len; index++)
        require_rows(&selections[index], (base ? in_base : in_new)[index], in_new[index]);
    for (enum method method = 0; method < METHODS; method++)
        FOR_EACH_ELEMENT (const struct gated_row, gated, new->rows[method])
            check_once(gated->subject->backend);
    start_results(new, seed);
    if (base)
        start_results(base, seed);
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
