/* A back end may use any name and any header, and so may the program that its probe is compiled
 * into. So the probe's source is preprocessed, and every name in it is given a prefix. */
#include "cli/build/compiler.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/workspace.h"

#define PREFIX "sendlab_private_"

/* A token is a pragma, a string, a character, a number, a bracket, a stop or a name. */
#define TOKEN                                                                                      \
    "^#.*|\"(?:\\\\.|[^\"\\\\])*\"|'(?:\\\\.|[^'\\\\])*'|\\d[\\w.]*|[();:{}]|[A-Za-z_$][\\w$]*"

/* Names that the compiler itself knows, NEON's tuples among them, and those that forced.h uses. */
#define KEPT_NAME                                                                                  \
    "^(auto|break|case|char|const|continue|default|do|double|else|enum|extern|float|for|goto|if|"  \
    "int|long|register|return|short|signed|sizeof|static|struct|switch|typedef|union|unsigned|"    \
    "void|volatile|while|mem(cpy|cmp|set)|_[A-Z][a-z]\\w*|__\\w+__|__(builtin|c11|sync)_\\w+|"     \
    "__atomic_(?!wide)\\w+|__(asm|inline|restrict|thread|signed|const|volatile|typeof|alignof|"    \
    "attribute|auto_type|u?int128(_t)?|fp16|bf16|float128|[A-Z][a-z]+\\d\\w*_t)|"                  \
    "[a-z]+\\d+x\\d+x\\d_t|val|sendlab_compiled_\\w+)$"

struct renaming {
    GRegex *kept, *operand;
    GHashTable *names,
        *labelled;           /* The second have their names for the linker from an asm label. */
    const char *declared;    /* The last token outside brackets. */
    int32_t depth;           /* Of round brackets. */
    int32_t attribute_depth; /* At which names are attributes, or 0. */
};

static gboolean rename_token(const GMatchInfo *match, GString *text, void *context)
{
    struct renaming *renaming = context;
    g_autofree char *token = g_match_info_fetch(match, 0);
    renaming->depth += (*token == '(') - (*token == ')');
    if (*token == ')' && renaming->depth < renaming->attribute_depth)
        renaming->attribute_depth = 0;
    if (g_str_has_prefix(token, "__attribute"))
        renaming->attribute_depth = renaming->depth + 2;

    if (g_str_has_prefix(token, "__asm") && !renaming->depth)
        g_hash_table_add(renaming->labelled, (void *)renaming->declared);
    if (!renaming->depth && *token != ')')
        renaming->declared = g_intern_string(token);

    const bool is_attribute = renaming->depth && renaming->depth == renaming->attribute_depth;
    if ((g_ascii_isalpha(*token) || strchr("_$", *token)) && !is_attribute &&
        !g_regex_match(renaming->kept, token, 0, NULL)) {
        g_string_append(text, PREFIX);
        g_hash_table_add(renaming->names, g_strdup(token));
    }
    /* The template of an asm statement names its operands. */
    g_autofree char *with_operands =
        g_regex_replace(renaming->operand, token, -1, 0, "\\0" PREFIX, 0, NULL);
    g_string_append(text, with_operands);
    return FALSE;
}

static char *with_private_names(const char *source)
{
    g_autoptr(GRegex) token = g_regex_new(TOKEN, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) kept = g_regex_new(KEPT_NAME, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) operand = g_regex_new("%[a-zA-Z]?\\[", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) labelled = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *body =
        g_regex_replace_eval(token, source, -1, 0, 0, rename_token,
                             &(struct renaming){kept, operand, names, labelled, "", 0, 0}, NULL);
    /* To the linker, whatever is external keeps its name. */
    GString *text = g_string_new("#pragma GCC system_header\n");
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(names), (GCompareFunc)g_strcmp0);
    for (const GList *name = sorted; name; name = name->next)
        if (!g_hash_table_contains(labelled, name->data))
            g_string_append_printf(text, "#pragma redefine_extname " PREFIX "%s %s\n",
                                   (const char *)name->data, (const char *)name->data);
    return g_string_free(g_string_append(text, body), FALSE);
}

const char *site_header(const struct compiler *compiler, const char *folder)
{
    g_autofree char *source =
        compiler_ask(compiler, WORDS("-E", "-P", "-std=gnu11", "-D_GNU_SOURCE", "-Iinclude", "-I.",
                                     "-Dinline=__inline__", "-Drestrict=__restrict",
                                     "-Dasm=__asm__", "-Dtypeof=__typeof__", "-include",
                                     format_text("%s/backend_choice.h", folder), "-xc",
                                     "include/sendlab/compiled/probes.h"));
    g_autofree char *text = with_private_names(source);
    /* Named by its contents, since builds with several compilers may run side by side. */
    const char *path = format_text("%s/probes-%.12s.h", folder, digest_of(text));
    write_source(path, text);
    return path;
}
