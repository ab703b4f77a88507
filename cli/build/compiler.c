/* Reads a compiler's command line, and adds what a path needs to it. */
#include "cli/build/compiler.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/build/linkage.h"
#include "cli/build/workspace.h"

#include <sys/utsname.h>

static const struct {
    const char *option, *feature;
} unsupported[] = {
    {"-fobjc-arc", "ARC"},
    {"-fblocks", "blocks"},
    {"-fobjc-gc(-only)?", "garbage collection"},
    {"-fobjc-runtime=gnustep-2.*", "clang's gnustep-2.0 ABI"},
    {"-fobjc-runtime=(?!gcc).*|-fnext-runtime|-fobjc-nonfragile-abi", "any ABI but GCC's"},
};

/* The first of the words that the pattern matches whole, or NULL. */
static const char *find_word(char *const *words, const char *pattern)
{
    g_autoptr(GRegex) regex =
        g_regex_new(format_text("^(?:%s)\\z", pattern), G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    while (*words && !g_regex_match(regex, *words, 0, NULL))
        words++;
    return *words;
}

char *compiler_ask(const struct compiler *compiler, const char *const *options)
{
    g_autoptr(GPtrArray) words = g_ptr_array_copy(compiler->words, NULL, NULL);
    while (*options)
        g_ptr_array_add(words, (void *)*options++);
    char *output = NULL;
    if (child_run(&(struct child){
            .arguments = as_words(words), .folder = workspace_root(), .output = &output}) != 0)
        fail("%s does not preprocess C as gcc and clang do", (const char *)words->pdata[0]);
    return output;
}

struct compiler compiler_of(char *const *command)
{
    struct compiler compiler = {.words = g_ptr_array_new(), .arguments = command};
    do
        g_ptr_array_add(compiler.words, linkage_find_program(*compiler.arguments++));
    while (find_word((char *[]){*compiler.arguments, NULL},
                     "([^-].*[/-])?(g?cc|clang|[cg]\\+\\+)[-+\\d.]*"));
    for (char *const *word = compiler.arguments; *word; word++)
        if (g_str_equal(*word, "-target") && word[1])
            add_once(compiler.words, format_text("--target=%s", word[1]));
        else if (find_word((char *[]){*word, NULL}, "--target=.*|--sysroot=.*|-march=.*"))
            add_once(compiler.words, *word);
    g_autofree char *macros = compiler_ask(&compiler, WORDS("-dM", "-E", "-xc", "/dev/null"));
    compiler.is_clang = strstr(macros, " __clang__ ");
    compiler.machine = strstr(macros, " __aarch64__ ") ? "aarch64" : "x86_64";
    if (!strstr(macros, format_text(" __%s__ ", compiler.machine)))
        fail("the compiler must make code for x86-64 or AArch64");
    return compiler;
}

static bool links(char *const *arguments)
{
    return find_word(arguments, "[^-].*|-") &&
           !find_word(arguments, "-[cSEr]|-MM?|-fsyntax-only|-Wl,-r");
}

void add_path_options(GStrvBuilder *words, const struct compiler *compiler,
                      const struct backend *backend, const struct path *path, bool is_linking)
{
    struct utsname system;
    uname(&system);
    const bool is_foreign = !g_str_equal(compiler->machine, system.machine);
    const char *cross = is_foreign ? format_text("%s-linux-gnu-", compiler->machine) : "";
    const char *own = format_text("build/%s%slib/%s", is_foreign ? compiler->machine : "",
                                  is_foreign ? "/" : "", backend->target);
    const char *folder = workspace_path("%s", own), *include = workspace_path("include");
    const char *gcc_include = child_first_line(
        NULL, WORDS(format_text("%sgcc", cross), "-print-file-name=include"), NULL);
    if (!gcc_include)
        fail("cannot run %sgcc, which has the headers in <objc/>", cross);
    if (backend->source)
        workspace_build(WORDS("FLAVOR=", format_text("CROSS_COMPILE=%s", cross),
                              format_text("%s/backend_choice.h", own)));

    g_strv_builder_add_many(words, "-idirafter", gcc_include, "-idirafter", include, "-include",
                            format_text("%s/sendlab/compiled/forced.h", include), NULL);
    if (compiler->is_clang)
        g_strv_builder_add_many(words, "-fobjc-runtime=gcc", "-Qunused-arguments", NULL);
    if (path == SEND_PATH)
        g_strv_builder_add_many(words, "-Xclang", "-fobjc-dispatch-method=non-legacy", NULL);
    if (path == INLINE_PATH)
        g_strv_builder_add(words,
                           format_text("-DSENDLAB_PROBES=\"%s\"", site_header(compiler, folder)));
    if (is_linking && backend->source)
        g_strv_builder_add_many(words, "-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder,
                                "-Wl,--enable-new-dtags", NULL);
}

char **command_for_path(char **command, const struct backend *backend, const struct path *path)
{
    for (size_t index = 0; index < G_N_ELEMENTS(unsupported); index++)
        if (find_word(command, unsupported[index].option))
            fail("%s: sendlab does not support %s", find_word(command, unsupported[index].option),
                 unsupported[index].feature);
    const struct compiler compiler = compiler_of(command);
    char *const *arguments = compiler.arguments;
    if (path == SEND_PATH && !compiler.is_clang)
        fail("only clang's code calls objc_msgSend, so --path send needs clang");

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    while (command < arguments)
        g_strv_builder_add(words, *command++);
    add_path_options(words, &compiler, backend, path, links(arguments));
    /* gcc takes Objective-C for C89, in which a probe's loops do not compile. */
    if (path == INLINE_PATH && !compiler.is_clang && !find_word(arguments, "-std=.*|-ansi") &&
        find_word(arguments, ".*\\.m|(-x)?objective-c(-header)?"))
        g_strv_builder_add_many(words, "-std=gnu11", "-fgnu89-inline", NULL);
    g_strv_builder_addv(words, (const char **)arguments);
    if (links(arguments))
        g_strv_builder_add_many(words, "-Wl,--push-state,--no-as-needed", "-lobjc",
                                "-Wl,--pop-state",
                                find_word(arguments, "-static(-pie)?") ? "-lffi" : NULL, NULL);
    return g_strv_builder_end(words);
}
