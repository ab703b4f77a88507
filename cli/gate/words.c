/* What the words that name back ends mean on each side of a gate.
 *
 * In sendlab's own tree they are its back ends, and in a user's repository the user's files. To mix
 * the two would compare something with itself, and so pass whatever the change was. */
#include "cli/gate/side.h"

#include "cli/base/child.h"
#include "cli/base/format.h"
#include "cli/build/choice.h"
#include "cli/build/points.h"
#include "cli/build/subjects.h"
#include "cli/build/user_file.h"

GPtrArray *every_word(const struct settings *settings)
{
    GPtrArray *words = g_ptr_array_new();
    for (enum method method = 0; method < METHODS; method++)
        FOR_EACH_ELEMENT (const struct selection, selection, settings->selections[method])
            FOR_EACH (const char, word, selection->subjects)
                add_once(words, g_intern_string(word));
    return words;
}

static const char *backend_part(const char *word)
{
    const char *path = NULL;
    return split_path(word, '/', &path);
}

GPtrArray *backends_of_word(const struct revision *revision, const char *word)
{
    const char *name = point_base_name(backend_part(word));
    const char *file = format_text("%s/%s", revision->files, name);
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    g_autoptr(GPtrArray) shipped = backends_in_tree(revision->root);
    if (revision->is_users && g_file_test(file, G_FILE_TEST_EXISTS))
        add_once(bases, backend_from_file(file, revision));
    FOR_EACH (const struct backend, backend, shipped)
        if (!revision->is_users && backend->source &&
            (backend->name == name || backend_in_group(backend, name)))
            add_once(bases, backend);
    GPtrArray *backends = g_ptr_array_new();
    FOR_EACH (const struct backend, base, bases)
        add_once(backends, point_parse(revision->root, base, backend_part(word)));
    return backends;
}

static bool has_file(const struct revision *revision, const char *name)
{
    return g_file_test(format_text("%s/%s", revision->files, name), G_FILE_TEST_EXISTS);
}

static void require_files(const GPtrArray *words, const struct revision *base,
                          const struct revision *new)
{
    bool has_base = false;
    FOR_EACH (const char, word, words) {
        const char *name = point_base_name(backend_part(word));
        if (!is_file_argument(name))
            fail(STATUS_BAD_INPUT,
                 "'%s' is no .c file of yours, so no change here could fail the gate; name your "
                 "cache with --backends ./FILE.c, or in " SETTINGS_FILE,
                 word);
        if (!has_file(base, name) && !has_file(new, name))
            fail(STATUS_BAD_INPUT, "there is no %s in %s", name, new->files);
        has_base |= has_file(base, name);
    }
    if (words->len && !has_base)
        fail(STATUS_BAD_INPUT,
             "%s has no %s, so there is nothing to judge it against; commit it first", base->name,
             point_base_name(backend_part(words->pdata[0])));
}

static void require_names(const GPtrArray *words, const struct revision *base,
                          const struct revision *new)
{
    g_autoptr(GPtrArray) backends = backends_in_tree(new->root);
    g_ptr_array_extend_and_steal(backends, backends_in_tree(base->root));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *group = WORDS("core", "twins", "variants", "all"); *group; group++)
        add_once(names, *group);
    FOR_EACH (const struct backend, backend, backends)
        if (backend->source)
            add_once(names, backend->name);
    const char *const *known = as_words(names);
    FOR_EACH (const char, word, words) {
        const char *name = point_base_name(backend_part(word));
        if (is_file_argument(name))
            fail(STATUS_BAD_INPUT,
                 "%s: run the gate in that file's own repository, or move it to cache-variants/ "
                 "and give its name",
                 name);
        if (!g_strv_contains(known, name))
            fail_unknown("back end in this tree", name, known);
    }
}

void require_backends(const struct settings *settings, const struct revision *base,
                      const struct revision *new)
{
    g_autoptr(GPtrArray) words = every_word(settings);
    (new->is_users ? require_files : require_names)(words, base, new);
    FOR_EACH (const char, word, words) {
        const char *path = NULL;
        split_path(word, '/', &path);
        if (path)
            path_parse(path);
    }
}
