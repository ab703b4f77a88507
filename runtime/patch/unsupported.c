/* Stands in for an architecture's files in a build that cannot patch. Since there is an obstacle,
 * none of the functions is called. */
#include "runtime/patch/machine.h"

#include <stdlib.h>

const char *const machine_obstacle = "this build has no assembly";
const uintptr_t machine_reach = 0;

enum sendlab_verdict machine_examine(const struct image *image, uintptr_t return_address,
                                     enum callee callee, struct shape *shape)
{
    (void)image, (void)return_address, (void)callee, (void)shape;
    abort();
}

struct window machine_fused_window(const struct shape *shape)
{
    (void)shape;
    abort();
}

size_t machine_write_stub(const struct shape *shape, const struct stub *stub, uint8_t *code)
{
    (void)shape, (void)stub, (void)code;
    abort();
}

void machine_write_site(const struct shape *shape, uintptr_t stub, uint8_t *code)
{
    (void)shape, (void)stub, (void)code;
    abort();
}
