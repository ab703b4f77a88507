/* Reading a word, and finding what it names among a tree's back ends or a user's files. */
#include "cli/build/choice.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"
#include "cli/build/points.h"
#include "cli/build/user_file.h"
#include "cli/build/workspace.h"

static const char *const groups[] = {"usual", "core", "twins", "variants", "peers", "all", NULL};

static struct word runtime_word(const char *text, const char *equals)
{
    const char *place = equals + 1, *colon = strrchr(place, ':');
    const bool has_path = colon && g_strv_contains(path_names(), colon + 1);
    const char *name = format_text("%.*s", (int)(equals - text), text);
    if (!g_utf8_validate(name, -1, NULL) || g_strv_contains(groups, name) ||
        g_strv_contains(WORDS(FLOOR, BOUND), name) || g_str_has_suffix(name, ".c"))
        fail("%s: a runtime cannot be named '%s'", text, name);
    place = format_text("%.*s", (int)(has_path ? (size_t)(colon - place) : strlen(place)), place);
    const char *plus = g_str_has_suffix(place, ".c") ? strrchr(place, '+') : NULL;
    return (struct word){.name = name,
                         .point = format_text("%s=%s", name, place),
                         .path = has_path ? path_parse(colon + 1) : NULL,
                         .place = plus ? format_text("%.*s", (int)(plus - place), place) : place,
                         .adapter = plus ? plus + 1 : NULL};
}

bool names_runtime(const char *text)
{
    const char *equals = text + strcspn(text, "=[/:");
    return *equals == '=' && equals > text && !g_file_test(text, G_FILE_TEST_IS_REGULAR);
}

struct word word_parse(const char *text)
{
    if (names_runtime(text))
        return runtime_word(text, strchr(text, '='));
    g_auto(GStrv) parts = g_regex_split_simple(
        "^((?:.*\\.c|[\\w-]+)(?:\\[[^]]*\\])?)[/:]([\\w-]+)$", text, G_REGEX_RAW, 0);
    const bool has_path = g_strv_length(parts) > 2;
    const char *point = g_intern_string(has_path ? parts[1] : text), *name = point_base_name(point);
    return (struct word){name, point, has_path ? path_parse(parts[2]) : NULL,
                         .is_file = g_str_has_suffix(name, ".c")};
}

static bool is_in_group(const struct backend *backend, const char *group)
{
    const char *const *const groups_of[ROLES] = {[ROLE_CORE] = WORDS("all", "usual", "core"),
                                                 [ROLE_TWIN] = WORDS("all", "twins"),
                                                 [ROLE_VARIANT] = WORDS("all", "variants"),
                                                 [ROLE_PEER] = WORDS("all", "usual", "peers"),
                                                 [ROLE_BOUND] = WORDS("all", "usual")};
    return groups_of[backend->role] && g_strv_contains(groups_of[backend->role], group) &&
           (backend->role != ROLE_PEER || !peer_absence(backend->name));
}

/* Outside a gate, the path of a shipped back end stands for that back end. */
static bool answers_to(const struct backend *backend, const struct revision *revision,
                       struct word word)
{
    if (!word.is_file)
        return backend->name == word.name || is_in_group(backend, word.name);
    return !revision->files && backend->source && backend->role != ROLE_TWIN &&
           resolve_path(word.name) == format_text("%s/%s", tree_root(), backend->source);
}

/* A shell expands ~ only at the start of a word. */
static const char *located(const char *path, const struct revision *revision)
{
    if (path && g_str_has_prefix(path, "~/"))
        return format_text("%s%s", g_get_home_dir(), path + 1);
    return path && revision->files ? format_text("%s/%s", revision->files, path) : path;
}

bool choices_add(GArray *choices, const struct revision *revision, const char *text)
{
    const struct word word = word_parse(text);
    if (word.place) {
        const struct backend *peer =
            peer_at(word.name, located(word.place, revision), located(word.adapter, revision));
        choices_put(choices, (struct choice){peer, word.path, true});
        return true;
    }
    const bool is_group = g_strv_contains(groups, word.name);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GPtrArray) shipped = backends_in_tree(revision->root);
    FOR_EACH (const struct backend, backend, shipped)
        if (answers_to(backend, revision, word))
            add_once(found, backend);
    const char *file =
        revision->files ? format_text("%s/%s", revision->files, word.name) : word.name;
    if (word.is_file && !found->len && g_file_test(file, G_FILE_TEST_EXISTS))
        add_once(found, backend_from_file(file, revision));
    FOR_EACH (const struct backend, backend, found) {
        if (backend->source)
            note_input(format_text("%s/%s", revision->root, backend->source));
        choices_put(choices, (struct choice){point_parse(revision->root, backend, word.point),
                                             word.path, !is_group});
    }
    return found->len || is_group;
}

void fail_unknown_backend(const char *text)
{
    const struct word word = word_parse(text);
    if (word.is_file)
        fail("there is no file %s", word.name);
    if (strchr(word.name, '/'))
        fail("%s: a back end's file must end in .c, and a runtime is given as NAME=PATH", text);
    GPtrArray *names = backends_in_tree(tree_root());
    for (guint index = 0; index < names->len; index++)
        names->pdata[index] = (void *)((const struct backend *)names->pdata[index])->name;
    fail_unknown("back end", word.name, as_words(names));
}

GArray *choices_of(const GPtrArray *words)
{
    GArray *choices = choices_new();
    FOR_EACH (const char, word, words)
        if (!choices_add(choices, &(struct revision){.root = workspace_root()}, word))
            fail_unknown_backend(word);
    return choices;
}

const struct backend *backend_find(const char *text)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    add_once(words, text);
    g_autoptr(GArray) choices = choices_of(words);
    const struct choice *choice = (const void *)choices->data;
    if (!choices->len || !choice->is_named || choice->path)
        fail("'%s' must name one back end, with no path", text);
    return choice->backend;
}

const char *name_in_rows(const char *text)
{
    const struct word word = word_parse(text);
    const char *name = word.place     ? word.name
                       : word.is_file ? backend_find(word.point)->name
                                      : word.point;
    return word.path ? format_text("%s:%s", name, word.path->name) : name;
}
