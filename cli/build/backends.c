/* The back ends that a tree holds. */
#include "cli/build/backends.h"

#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/build/workspace.h"

#include <sys/utsname.h>

static void add_folder(GPtrArray *backends, const char *root, const char *folder,
                       enum backend_role role)
{
    g_autoptr(GPtrArray) names = stems_in_folder(format_text("%s/%s", root, folder), ".c");

    struct utsname system;
    uname(&system);
    FOR_EACH (const char, name, names) {
        const char *source = format_text("%s/%s.c", folder, name),
                   *twin = format_text("%s-c", name);
        g_ptr_array_add(backends, new_backend(name, name, source, role));
        if (holds(root, format_text("asm/%s/%s.S", system.machine, name)))
            g_ptr_array_add(backends, new_backend(twin, twin, source, ROLE_TWIN));
    }
}

GPtrArray *backends_in_tree(const char *root)
{
    GPtrArray *backends = g_ptr_array_new();
    g_ptr_array_add(backends, new_backend(FLOOR, FLOOR, NULL, ROLE_FLOOR));
    g_ptr_array_add(backends, new_backend(BOUND, FLOOR, NULL, ROLE_BOUND));
    add_folder(backends, root, "impls", ROLE_CORE);
    add_folder(backends, root, "cache-variants", ROLE_VARIANT);
    FOR_EACH_PEER (peer)
        g_ptr_array_add(backends, new_backend(peer->name, peer->name, NULL, ROLE_PEER));
    return backends;
}
