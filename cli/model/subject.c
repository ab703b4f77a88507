/* The table of roles, and new back ends. */
#include "cli/model/subject.h"

#include <glib.h>

const char *const role_names[ROLES] = {"floor", "core", "twin", "variant", "user", "peer", "bound"};

struct backend *new_backend(const char *name, const char *target, const char *source,
                            enum backend_role role)
{
    const struct backend backend = {.name = g_intern_string(name),
                                    .target = g_intern_string(target),
                                    .source = g_intern_string(source),
                                    .role = role};
    return g_memdup2(&backend, sizeof backend);
}
