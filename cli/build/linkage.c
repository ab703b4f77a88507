/* Asks the dynamic linker, as `ldd -r` does, where a program's runtime would come from. */
#include "cli/build/linkage.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"

#include <link.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#define REFUSE(program, format, ...) fail("%s " format, program, ##__VA_ARGS__)

char *linkage_find_program(const char *name)
{
    g_autofree char *found = g_find_program_in_path(name);
    if (!found)
        fail("%s: %s", name,
             g_file_test(name, G_FILE_TEST_EXISTS) && strchr(name, '/') ? "not an executable file"
                                                                        : "no such program");
    return g_canonicalize_filename(found, NULL);
}

struct image {
    const char *interpreter; /* The dynamic linker that it names, or NULL. */
    uint64_t code_bytes;
};

static struct image image_of(const char *program)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(program, FALSE, &error);
    if (!file)
        fail("%s", error->message);
    const char *bytes = g_mapped_file_get_contents(file);
    const size_t size = g_mapped_file_get_length(file);
    if (size >= 2 && memcmp(bytes, "#!", 2) == 0)
        REFUSE(program, "is a script, so its runtime cannot be checked: name the program it runs");
    const ElfW(Ehdr) *header = (const void *)bytes;
    if (size < sizeof *header || memcmp(bytes, ELFMAG, SELFMAG) != 0 ||
        bytes[EI_CLASS] != ELFCLASS64 || header->e_phoff > size ||
        header->e_phnum > (size - header->e_phoff) / sizeof(ElfW(Phdr)))
        REFUSE(program, "is not a 64-bit ELF program");

    struct image image = {0};
    for (size_t index = 0; index < header->e_phnum; index++) {
        ElfW(Phdr) segment;
        memcpy(&segment, bytes + header->e_phoff + index * sizeof segment, sizeof segment);
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X)
            image.code_bytes += segment.p_memsz;
        if (segment.p_type != PT_INTERP)
            continue;
        if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset)
            REFUSE(program, "is cut short");
        image.interpreter = format_text("%.*s", (int)segment.p_filesz, bytes + segment.p_offset);
    }
    return image;
}

/* Only our own dynamic linker is known to answer questions without running the program. */
void linkage_require_ordinary(const char *program)
{
    const char *theirs = image_of(program).interpreter;
    if (!theirs)
        REFUSE(program, "is statically linked, so its runtime cannot be replaced");
    if (theirs != image_of("/proc/self/exe").interpreter)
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

/* The first group of the first match, or NULL. */
static const char *find_first(const char *pattern, const char *text)
{
    g_autoptr(GPtrArray) found = find_all(pattern, text);
    return found->len ? g_intern_string(found->pdata[0]) : NULL;
}

static const char *missing_library(const char *trace)
{
    return find_first("^\t(.+) => not found$", trace);
}

/* The library's path as the dynamic linker spells it, or NULL if it would not load. */
static const char *loaded_as(const char *library, const char *trace)
{
    g_autoptr(GPtrArray) loaded = find_all("^\t(?:.+? => )?(.+) \\(0x\\w+\\)$", trace);
    FOR_EACH (const char, file, loaded)
        if (same_file(file, library))
            return g_intern_string(file);
    return NULL;
}

static const char *why_not_loaded(const char *soname, const char *trace)
{
    g_autofree char *name = g_regex_escape_string(soname, -1);
    g_autofree char *stem = g_regex_escape_string(soname, (int)(strstr(soname, ".so") - soname));
    const char *other = find_first(format_text("^\t%s => (.+) \\(0x", name), trace);
    if (other)
        return format_text("would load %s, because an RPATH comes before LD_LIBRARY_PATH; link it "
                           "with -Wl,--enable-new-dtags",
                           other);
    other = find_first(format_text("^\t((?:(?! => ).)*/%s\\.so[\\w.]*) \\(0x", stem), trace);
    if (other)
        return format_text("would load %s, which is preloaded or linked by its path", other);
    other = find_first(format_text("^\t((?:libobjc|libobjfwrt|%s)\\.so\\S*) => ", stem), trace);
    return other
               ? format_text("uses another runtime, %s, and this one's soname is %s", other, soname)
               : NULL;
}

static const char *why_not_bound(const char *library, const char *trace)
{
    const char *soname = strrchr(library, '/') + 1, *loaded = loaded_as(library, trace);
    const char *cause = loaded ? NULL : why_not_loaded(soname, trace);
    if (cause)
        return cause;
    if (loaded && missing_library(trace))
        return format_text("needs %s, which was not found", missing_library(trace));
    g_autoptr(GPtrArray) providers = find_all(
        "\\] to (.+) \\[\\d+\\]: \\w+ symbol `(?:objc_msg_lookup|objc_msgSend|__objc_exec_class)'",
        trace);
    FOR_EACH (const char, provider, providers)
        if (!same_file(provider, library))
            return format_text("would take its runtime from %s, which is linked in or preloaded",
                               provider);
    if (!loaded)
        return format_text(
            "does not load %s: it was not built for that, or its runtime is linked in", soname);

    /* Nothing is known of the names in a runtime with an adapter, but some must be in use. */
    g_autofree char *file = g_regex_escape_string(loaded, -1);
    return find_first(format_text("binding file (?!%s \\[)(.+) \\[\\d+\\] to %s \\[", file, file),
                      trace)
               ? NULL
               : format_text("takes nothing from %s: its runtime is linked in or preloaded",
                             soname);
}

static const char *search_path_with(const char *folder)
{
    const char *usual = g_getenv("LD_LIBRARY_PATH");
    usual = usual ? usual : "";
    return format_text("LD_LIBRARY_PATH=%s%s%s", folder, *folder && *usual ? ":" : "", usual);
}

/* Lazy binding would otherwise let the program start, and end it at the first such call. What a
 * program lacks even with its own libraries is no fault of the runtime's. */
static const char *missing_symbol(const char *program, const char *trace)
{
    static const char pattern[] = "^undefined symbol: ([^\t]+)\t";
    g_autoptr(GPtrArray) undefined = find_all(pattern, trace);
    if (!undefined->len)
        return find_first("(version `.+') not found", trace);
    g_autofree char *usual = trace_linking(program, search_path_with(""));
    g_autoptr(GPtrArray) never_defined = find_all(pattern, missing_library(usual) ? "" : usual);
    FOR_EACH (const char, symbol, undefined)
        if (!g_ptr_array_find_with_equal_func(never_defined, symbol, g_str_equal, NULL))
            return g_intern_string(symbol);
    return NULL;
}

static struct linkage ask_linker(const char *program, const char *library, const char *beside,
                                 const struct subject *subject)
{
    linkage_require_ordinary(program);
    g_autofree char *folder = g_path_get_dirname(library);
    if (strpbrk(folder, ":;$"))
        fail("LD_LIBRARY_PATH cannot name %s, which holds one of : ; $", folder);
    const char *setting = search_path_with(folder);
    g_autofree char *trace = trace_linking(program, setting);
    /* Only in need, since that folder may hold other builds of the program's own libraries. */
    if (missing_library(trace) && loaded_as(library, trace)) {
        setting = format_text("%s:%s", setting, beside);
        g_free(trace);
        trace = trace_linking(program, setting);
    }
    const char *obstacle = why_not_bound(library, trace);
    const char *other = find_first("^undefined symbol: sendlab_compiled_for_(\\w+)_\\w+\t", trace);
    const bool has_probes =
        other || find_first("symbol `(sendlab_site_miss'|sendlab_compiled_for_)", trace);
    if (subject->is_counted && !obstacle && has_probes)
        obstacle = "was compiled for the inline path, whose hits never reach the runtime; to watch "
                   "it, compile it for lookup or send";
    if (other && !obstacle)
        obstacle = format_text("was compiled for the inline path of %s, as that was then; compile "
                               "it again for this runtime",
                               other);
    const char *symbol = obstacle ? NULL : missing_symbol(program, trace);
    if (symbol)
        obstacle = format_text("needs %s, which this runtime lacks", symbol);
    const char *foundation =
        find_first("^\t(?:libgnustep-base\\S* => |(?=.*/libgnustep-base))(.+) \\(0x", trace);
    g_autofree char *origin = g_path_get_dirname(foundation ? foundation : "");
    if (subject->foundation && !obstacle && !same_file(origin, subject->foundation))
        obstacle = format_text("would load %s in place of the rebuilt one",
                               foundation ? foundation : "no Foundation");
    return (struct linkage){setting, obstacle, has_probes,
                            image_of(program).code_bytes +
                                (foundation ? image_of(foundation).code_bytes : 0)};
}

struct linkage linkage_of(const char *program, const struct subject *subject, uint32_t set)
{
    const char *own = format_text("build/%slib/%s", subject->is_counted ? "counted/" : "",
                                  subject->backend->target);
    const char *soname = text_in(format_text("%s/%s/soname", subject->root, own));
    const char *library = format_text("%s/%s%s/%s", subject->root, subject_shift(subject, set), own,
                                      *soname ? soname : "libobjc.so.4");
    static GData *known;
    const char *key = format_text("%s\n%s", program, library);
    if (!g_datalist_get_data(&known, key)) {
        const struct linkage linkage =
            ask_linker(program, library, format_text("%s/%s/beside", subject->root, own), subject);
        g_datalist_set_data(&known, key, g_memdup2(&linkage, sizeof linkage));
    }
    return *(const struct linkage *)g_datalist_get_data(&known, key);
}
