/* Stands in for an architecture's files in a build that cannot patch. */
#include "runtime/patch/machine.h"

const char *const machine_obstacle = "this build has no assembly";
const uintptr_t machine_reach = 0;
