/* Asks the dynamic linker, as `ldd -r` does, where a program's runtime would come from. */
#include "cli/build/linkage.h"

#include "cli/base/child.h"
#include "cli/base/command.h"

#include <link.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#define REFUSE(program, format, ...) fail(STATUS_BAD_INPUT, "%s " format, program, ##__VA_ARGS__)

char *linkage_find_program(const char *name)
{
    g_autofree char *found = g_find_program_in_path(name);
    if (!found)
        fail(STATUS_BAD_INPUT, "%s: %s", name,
             g_file_test(name, G_FILE_TEST_EXISTS) && strchr(name, '/') ? "not an executable file"
                                                                        : "no such program");
    return g_canonicalize_filename(found, NULL);
}

/* The dynamic linker that an ELF program names. The caller frees it. */
static char *interpreter_of(const char *program)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(program, FALSE, &error);
    if (!file)
        fail(STATUS_BAD_INPUT, "%s", error->message);
    const char *bytes = g_mapped_file_get_contents(file);
    const size_t size = g_mapped_file_get_length(file);
    if (size >= 2 && memcmp(bytes, "#!", 2) == 0)
        REFUSE(program, "is a script, so its runtime cannot be checked: name the program it runs");
    const ElfW(Ehdr) *header = (const void *)bytes;
    if (size < sizeof *header || memcmp(bytes, ELFMAG, SELFMAG) != 0 ||
        bytes[EI_CLASS] != ELFCLASS64 || header->e_phoff > size ||
        header->e_phnum > (size - header->e_phoff) / sizeof(ElfW(Phdr)))
        REFUSE(program, "is not a 64-bit ELF program");

    for (size_t index = 0; index < header->e_phnum; index++) {
        ElfW(Phdr) segment;
        memcpy(&segment, bytes + header->e_phoff + index * sizeof segment, sizeof segment);
        if (segment.p_type != PT_INTERP)
            continue;
        if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset)
            REFUSE(program, "is cut short");
        return g_strndup(bytes + segment.p_offset, segment.p_filesz);
    }
    REFUSE(program, "is statically linked, so its runtime cannot be replaced");
}

/* Only our own dynamic linker is known to answer questions without running the program. */
static void require_ordinary_program(const char *program)
{
    g_autofree char *theirs = interpreter_of(program);
    g_autofree char *ours = interpreter_of("/proc/self/exe");
    if (!g_str_equal(theirs, ours))
        REFUSE(program, "is built for another system: its dynamic linker is %s", theirs);
    struct stat status;
    if ((stat(program, &status) == 0 && (status.st_mode & (S_ISUID | S_ISGID))) ||
        getxattr(program, "security.capability", NULL, 0) > 0)
        REFUSE(program, "is set-user-ID, set-group-ID or has capabilities, so it would ignore "
                        "LD_LIBRARY_PATH");
}

/* The libraries that would load, then each symbol's binding. The caller frees it. */
static char *trace_linking(const char *program, const char *search_path)
{
    g_autofree char *libraries = NULL;
    g_autofree char *bindings = NULL;
    const struct child child = {.arguments = WORDS(program),
                                .environment =
                                    WORDS("LD_TRACE_LOADED_OBJECTS=1", "LD_WARN=1", "LD_BIND_NOW=1",
                                          "LD_DEBUG=bindings", "LD_DEBUG_OUTPUT", search_path),
                                .output = &libraries,
                                .errors = &bindings};
    const int status = child_run(&child);
    if (status != 0)
        REFUSE(program, "cannot be loaded (status %d); try ldd on it", status);
    return g_strconcat(libraries, bindings, NULL);
}

/* The first group of each match. The caller frees the array. */
static GPtrArray *find_all(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

static bool same_file(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static bool is_one_of_ours(const char *library)
{
    static const char symbol[] = "sendlab_describe";
    g_autoptr(GMappedFile) file = g_mapped_file_new(library, FALSE, NULL);
    return file && memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), symbol,
                          sizeof symbol);
}

static void require_runtime(const char *program, const char *library, const char *trace)
{
    g_autoptr(GPtrArray) others =
        find_all("^\t((?!libobjc\\.so\\.4 )lib(?:objc|objfwrt)\\.so\\S*) => ", trace);
    if (others->len)
        REFUSE(program, "uses another runtime, %s, not GCC's libobjc.so.4",
               (char *)others->pdata[0]);
    g_autoptr(GPtrArray) missing = find_all("^\t(.+) => not found$", trace);
    if (missing->len)
        REFUSE(program, "needs %s, which was not found", (char *)missing->pdata[0]);

    g_autoptr(GPtrArray) loaded = find_all("^\tlibobjc\\.so\\.4 => (.+) \\(0x\\w+\\)$", trace);
    const char *runtime = loaded->len ? loaded->pdata[0] : NULL;
    if (runtime && library && !same_file(runtime, library))
        REFUSE(program, "would load %s, because an RPATH comes before LD_LIBRARY_PATH", runtime);
    if (runtime && !library && is_one_of_ours(runtime))
        REFUSE(program, "would load %s, not GCC's: see LD_LIBRARY_PATH, or its own path", runtime);

    g_autoptr(GPtrArray) providers = find_all(
        "\\] to (.+) \\[\\d+\\]: \\w+ symbol `(?:objc_msg_lookup|objc_msgSend|__objc_exec_class)'",
        trace);
    for (guint index = 0; index < providers->len; index++)
        if (!runtime || !same_file(providers->pdata[index], runtime))
            REFUSE(program, "would take its runtime from %s, which is linked in or preloaded",
                   (char *)providers->pdata[index]);
    if (!runtime)
        REFUSE(program, "does not load libobjc.so.4: it is not Objective-C, or its runtime is "
                        "linked in");
}

static char *search_path_with(const char *folder)
{
    const char *usual = g_getenv("LD_LIBRARY_PATH");
    usual = usual ? usual : "";
    return g_strconcat("LD_LIBRARY_PATH=", folder, *folder && *usual ? ":" : "", usual, NULL);
}

/* Lazy binding would otherwise let the program start, and end it at the first such call. */
static void require_symbols(const char *program, const char *trace)
{
    static const char pattern[] = "^undefined symbol: ([^\t]+)\t";
    g_autoptr(GPtrArray) undefined = find_all(pattern, trace);
    if (!undefined->len)
        return;
    g_autofree char *usual_path = search_path_with("");
    g_autofree char *usual_trace = trace_linking(program, usual_path);
    g_autoptr(GPtrArray) never_defined = find_all(pattern, usual_trace);
    for (guint index = 0; index < undefined->len; index++)
        if (!g_ptr_array_find_with_equal_func(never_defined, undefined->pdata[index], g_str_equal,
                                              NULL))
            REFUSE(program, "needs %s, which sendlab's runtime leaves out (see docs/programs.md)",
                   (char *)undefined->pdata[index]);
}

char *linkage_environment(const char *program, const char *library)
{
    require_ordinary_program(program);
    g_autofree char *folder = library ? g_path_get_dirname(library) : g_strdup("");
    if (strpbrk(folder, ":;$"))
        fail(STATUS_BAD_INPUT, "LD_LIBRARY_PATH cannot name %s, which holds one of : ; $", folder);
    char *search_path = search_path_with(folder);
    g_autofree char *trace = trace_linking(program, search_path);
    require_runtime(program, library, trace);
    if (library)
        require_symbols(program, trace);
    return search_path;
}
