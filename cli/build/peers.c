/* Finds a peer's library by what it exports, and links it into the tree as mk/bench.mk describes.
 */
#include "cli/build/backends.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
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

static const char *library_in(const char *prefix, const struct sendlab_adapter *adapter)
{
    g_autofree char *escaped = g_regex_escape_string(prefix, -1);
    glob_t found = {0};
    glob(format_text("%s/{lib,lib64,lib/*-linux-*}/%s*", escaped, adapter->library), GLOB_BRACE,
         NULL, &found);
    const char *library = NULL;
    for (size_t index = 0; !library && index < found.gl_pathc; index++)
        if (exports(found.gl_pathv[index], adapter->mark))
            library = g_intern_string(found.gl_pathv[index]);
    globfree(&found);
    return library;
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

/* Another sendlab may be using a link that is right. */
static void put_link(const char *target, const char *link)
{
    g_autofree char *present = g_file_read_link(link, NULL);
    if (g_strcmp0(present, target) != 0 && (unlink(link), symlink(target, link)) != 0)
        fail(STATUS_BAD_INPUT, "cannot make %s: %s", link, g_strerror(errno));
}

void peer_prepare(const char *root, const struct backend *peer)
{
    const struct sendlab_adapter *adapter = adapter_named(peer->name);
    if (peer_absence(peer->name))
        fail(STATUS_BAD_INPUT, "the peer %s is absent: %s", peer->name, peer_absence(peer->name));
    if (!adapter->variable)
        return;
    g_autofree char *library = resolve_path(library_in(g_getenv(adapter->variable), adapter));
    g_autofree char *beside = g_path_get_dirname(library);
    const char *soname = find_in_library(library, "soname: \\[([\\w.+-]+\\.so[\\w.]*)\\]$");
    const char *folder = format_text("%s/build/lib/%s", root, peer->target);
    write_source(format_text("%s/adapter", folder), adapter->name);
    write_source(format_text("%s/soname", folder), soname ? soname : "runtime.so");
    put_link(library, format_text("%s/%s", folder, soname ? soname : "runtime.so"));
    put_link(beside, format_text("%s/beside", folder));
}
