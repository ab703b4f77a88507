/* Finds a peer's library by what it exports, and links it into the tree as mk/bench.mk describes.
 */
#include "cli/build/backends.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"
#include "cli/build/user_file.h"
#include "cli/build/workspace.h"

#include <errno.h>
#include <glob.h>
#include <unistd.h>

/* The first group of a pattern in the dynamic section or symbols of a library, or NULL. */
static const char *find_in_library(const char *library, const char *pattern)
{
    g_autofree char *listing = NULL, *errors = NULL;
    child_run(
        &(struct child){.arguments = WORDS("readelf", "--wide", "--dynamic", "--dyn-syms", library),
                        .environment = WORDS("LC_ALL=C"),
                        .output = &listing,
                        .errors = &errors});
    g_auto(GStrv) parts =
        g_regex_split_simple(pattern, listing, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    return g_strv_length(parts) > 1 ? g_intern_string(parts[1]) : NULL;
}

static bool exports(const char *library, const char *symbol)
{
    return find_in_library(library, format_text(" \\d+ (%s)(?:@|$)", symbol));
}

/* sendlab's own libraries need no adapter, and the name stands for that. */
static const struct sendlab_adapter ours = {
    .name = "sendlab", .library = "libobjc.so", .mark = "sendlab_describe"};

static const struct sendlab_adapter *recognise(const char *library)
{
    if (exports(library, ours.mark))
        return &ours;
    FOR_EACH_PEER (peer)
        if (exports(library, peer->mark))
            return peer;
    return NULL;
}

/* Adds the real paths of a prefix's libraries of that kind, or with no adapter all that it has. */
static void add_libraries(GPtrArray *libraries, const char *prefix,
                          const struct sendlab_adapter *adapter)
{
    g_autofree char *escaped = g_regex_escape_string(prefix, -1);
    glob_t found = {0};
    glob(format_text("%s/{.,lib,lib64,lib/*-linux-*}/%s{,.[0-9]*}", escaped,
                     adapter ? adapter->library : "*.so"),
         GLOB_BRACE, NULL, &found);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        const char *file = resolve_path(found.gl_pathv[index]);
        if (!adapter || exports(file, adapter->mark))
            add_once(libraries, file);
    }
    globfree(&found);
}

static const char *library_in(const char *prefix, const struct sendlab_adapter *adapter)
{
    g_autoptr(GPtrArray) libraries = g_ptr_array_new();
    add_libraries(libraries, prefix, adapter);
    return libraries->len ? libraries->pdata[0] : NULL;
}

static const char *only_library(const char *place, bool has_adapter)
{
    const char *file = resolve_path(place);
    if (!g_file_test(file, G_FILE_TEST_IS_DIR))
        return file;
    g_autoptr(GPtrArray) libraries = g_ptr_array_new();
    add_libraries(libraries, file, has_adapter ? NULL : &ours);
    FOR_EACH_PEER (peer)
        add_libraries(libraries, file, peer);
    if (!libraries->len)
        fail("neither %s nor its lib/ holds the shared library of a runtime%s", place,
             has_adapter ? "" : " that sendlab knows; name the file itself");
    if (libraries->len > 1)
        fail("%s holds both %s and %s; name one of them", place, (const char *)libraries->pdata[0],
             (const char *)libraries->pdata[1]);
    return libraries->pdata[0];
}

const struct backend *peer_at(const char *name, const char *place, const char *adapter_file)
{
    if (access(place, R_OK) != 0)
        fail("%s=%s: %s", name, place, g_strerror(errno));
    const char *library = only_library(place, adapter_file);
    if (!find_in_library(library, "^(Dynamic) section"))
        fail("%s=%s is not a shared library", name, place);
    note_input(library);
    const struct sendlab_adapter *known = adapter_file ? NULL : recognise(library);
    if (!known && !adapter_file)
        fail("%s is no runtime that sendlab knows; give it an adapter, as in %s=%s+ADAPTER.c "
             "(docs/your-runtime.md)",
             library, name, place);
    const char *adapter = known ? known->name : user_file_copy(adapter_file, ".adapter.c");
    struct backend *peer = new_backend(
        name, user_target(name, format_text("%s\n%s", library, adapter)), NULL, ROLE_PEER);
    peer->library = library;
    peer->adapter = adapter;
    return peer;
}

static const struct sendlab_adapter *adapter_named(const char *name)
{
    const struct sendlab_adapter *peer = first_peer;
    while (!g_str_equal(peer->name, name))
        peer++;
    return peer;
}

const char *peer_absence(const char *name)
{
    const struct sendlab_adapter *adapter = adapter_named(name);
    if (!adapter->variable)
        return NULL;
    const char *prefix = g_getenv(adapter->variable);
    if (!prefix || !*prefix)
        return format_text("set %s to where it is installed", adapter->variable);
    return library_in(prefix, adapter)
               ? NULL
               : format_text("%s has no lib/%s of %s", adapter->variable, adapter->library, name);
}

const char *peer_library(const struct backend *peer)
{
    if (peer->library)
        return peer->library;
    const struct sendlab_adapter *adapter = adapter_named(peer->name);
    if (peer_absence(peer->name))
        fail("the peer %s is absent: %s", peer->name, peer_absence(peer->name));
    return adapter->variable ? library_in(g_getenv(adapter->variable), adapter) : NULL;
}

void peer_prepare(const char *root, const struct backend *peer)
{
    const char *library = peer_library(peer);
    if (!library)
        return;
    g_autofree char *beside = g_path_get_dirname(library);
    const char *soname = find_in_library(library, "soname: \\[([\\w.+-]+\\.so[\\w.]*)\\]$");
    /* A program knows a library that has no soname by its file's name. */
    const char *file = strrchr(library, '/') + 1;
    if (!soname)
        soname = g_regex_match_simple("^[\\w.+-]+\\.so[\\w.]*$", file, G_REGEX_RAW, 0)
                     ? file
                     : "runtime.so";
    const char *folder = format_text("%s/build/lib/%s", root, peer->target);
    write_source(format_text("%s/adapter", folder), peer->adapter ? peer->adapter : peer->name);
    write_source(format_text("%s/soname", folder), soname);
    write_link(format_text("%s/%s", folder, soname), library);
    write_link(format_text("%s/beside", folder), beside);
}
