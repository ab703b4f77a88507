/* The tables of roles and of peers. */
#include "cli/model/subject.h"

const char *const role_names[ROLES] = {"floor", "core", "twin", "variant", "user", "peer", "bound"};

const struct peer peers[] = {
    {"gcc", "#000000", NULL},
    {"libobjc2", "#444444", "LIBOBJC2_PREFIX naming an installed libobjc2"},
    {"objfw", "#777777", "OBJFW_PREFIX naming an installed ObjFW"},
    {0},
};
