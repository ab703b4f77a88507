/* The tables of roles and of peers. */
#include "cli/model/subject.h"

#include <glib.h>

const char *const role_names[ROLES] = {"floor", "core", "twin", "variant", "user", "peer", "bound"};

const struct peer peers[] = {
    {"gcc", "#000000", NULL},
    {"libobjc2", "#444444", "LIBOBJC2_PREFIX naming an installed libobjc2"},
    {"objfw", "#777777", "OBJFW_PREFIX naming an installed ObjFW"},
    {0},
};

struct backend *new_backend(const char *name, const char *target, const char *source,
                            enum backend_role role)
{
    const struct backend backend = {.name = g_intern_string(name),
                                    .target = g_intern_string(target),
                                    .source = g_intern_string(source),
                                    .role = role};
    return g_memdup2(&backend, sizeof backend);
}
