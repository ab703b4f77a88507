/* From what was typed to each side's revision, settings and selections. */
#include "cli/gate/side.h"

#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/choice.h"
#include "cli/build/workspace.h"

/* Two folders that hold sendlab's tree say what is meant, wherever the gate is run. */
static struct project project_of(const struct gate_scope *scope)
{
    const bool is_named =
        scope->base && scope->new &&is_sendlab_tree(scope->base) && is_sendlab_tree(scope->new);
    return is_named ? (struct project){g_intern_string(tree_root()), false} : project_here();
}

/* A file on the command line is relative to the current folder, and one in the settings to the top
 * of the repository. */
static void root_files(const struct gate_scope *scope)
{
    const char *top = scope->project.folder;
    for (guint index = 0; index < scope->workloads->len; index++)
        if (g_file_test(scope->workloads->pdata[index], G_FILE_TEST_IS_REGULAR))
            scope->workloads->pdata[index] =
                g_canonicalize_filename(scope->workloads->pdata[index], NULL);
    for (guint index = 0; scope->project.is_users && index < scope->backends->len; index++) {
        const char *text = scope->backends->pdata[index];
        const struct word word = word_parse(text);
        if (!word.is_file)
            continue;
        g_autofree char *given = g_path_get_dirname(word.name),
                        *name = g_path_get_basename(word.name);
        const char *folder = resolve_path(given);
        if (!is_within(folder, top))
            fail("%s is not in the repository at %s", word.name, top);
        scope->backends->pdata[index] =
            g_strdup_printf(".%s/%s%s", folder + strlen(top), name, text + strlen(word.name));
    }
}

/* The settings' selections, with what the command line puts in their place. */
static GArray *narrowed(const GArray *selections, const struct gate_scope *scope)
{
    g_autoptr(GArray) lines = g_array_copy((GArray *)selections);
    g_autoptr(GPtrArray) usual = g_ptr_array_new();
    FOR_EACH_ELEMENT (const struct selection, selection, selections)
        add_once(usual, scope->project.is_users ? selection->word : "core");
    if (!usual->len)
        add_once(usual, "core");
    g_array_set_size(lines, scope->workloads->len || scope->command ? 0 : lines->len);
    FOR_EACH (const char, name, scope->workloads)
        FOR_EACH (const char, word, usual)
            for (enum method method = 0; method < METHODS; method++)
                g_array_append_vals(lines,
                                    &(struct selection){method, name, word, "--workloads",
                                                        .is_timed_too = !scope->only},
                                    1);
    FOR_EACH (const char, word, usual)
        if (scope->command)
            g_array_append_vals(lines,
                                &(struct selection){BY_TIME, *scope->command, word, "--",
                                                    .command = scope->command},
                                1);

    GArray *kept = g_array_new(FALSE, FALSE, sizeof(struct selection));
    FOR_EACH_ELEMENT (struct selection, line, lines) {
        if (scope->only && g_str_equal(scope->only, "time") != (line->method == BY_TIME))
            continue;
        if (!scope->backends->len)
            g_array_append_val(kept, *line);
        FOR_EACH (const char, word, scope->backends) {
            line->word = word;
            line->place = "--backends";
            g_array_append_val(kept, *line);
        }
    }
    return kept;
}

static const char *if_there(const char *folder, const char *file)
{
    return holds(folder, file) ? format_text("%s/%s", folder, file) : NULL;
}

struct settings side_open_new(struct gate_scope *scope, struct side *new)
{
    scope->project = project_of(scope);
    root_files(scope);
    if (scope->project.is_users)
        fprintf(stderr, "Judging the repository at %s\n", scope->project.folder);
    *new = (struct side){.role = "new", .revision = revision_open(scope->project, scope->new)};
    const char *file = scope->settings_file;
    file = file ? file : if_there(new->revision.files, SETTINGS_FILE);
    file = file ? file : if_there(scope->project.folder, SETTINGS_FILE);
    if (!file)
        notice("%s has no " SETTINGS_FILE ", so sendlab's thresholds and workloads apply",
               scope->project.folder);
    const struct settings settings = settings_read(file);
    new->build = scope->build ? scope->build : settings.build;
    new->selections = narrowed(settings.selections, scope);
    bool is_build_used = !scope->build;
    FOR_EACH_ELEMENT (const struct selection, selection, new->selections)
        is_build_used |= word_parse(selection->word).place != NULL;
    if (!is_build_used)
        fail_usage("name the library that --build makes, as in --backends mine=build/libobjc.so");
    return settings;
}

/* The base's own copy of the settings says how it was built, what it gated, and what it had
 * accepted. */
void side_open_base(const struct gate_scope *scope, struct side *base,
                    const struct settings *settings)
{
    *base = (struct side){.role = "base",
                          .revision = revision_open(scope->project, scope->base),
                          .build = scope->build ? scope->build : settings->build,
                          .selections = g_array_new(FALSE, FALSE, sizeof(struct selection))};
    if (base->revision.files == scope->project.folder && !scope->new)
        fail("the base is the working tree itself");
    const char *top = scope->project.folder, *named = scope->settings_file;
    const char *place = named ? resolve_path(named) : NULL;
    const char *usual = if_there(base->revision.files, SETTINGS_FILE);
    const char *copy = !named                  ? usual
                       : is_within(place, top) ? if_there(base->revision.files, place + strlen(top))
                                               : NULL;
    for (const char *const *file = WORDS(copy ? copy : usual, usual); *file; file++) {
        const struct settings former = settings_read(*file);
        FOR_EACH_ELEMENT (const struct acceptance, acceptance, former.acceptances)
            settings_spend(settings, acceptance->rows, acceptance->reason);
        if (*file != copy)
            continue;
        base->selections = narrowed(former.selections, scope);
        base->build = former.build && !scope->build ? former.build : base->build;
    }
    base->knows_its_rows = copy && !scope->backends->len;
}
