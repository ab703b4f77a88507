/* The little of x86-64 that a site may hold. A library that decodes would call the program's
 * memset, and any instruction that is not known here only makes a site less fit to be patched. */
#pragma once

#include "runtime/patch/machine.h"

/* The fields of a ModRM byte, and of a SIB byte. */
#define MODE(byte) ((byte) >> 6)
#define MIDDLE(byte) ((byte) >> 3 & 7)
#define LOW(byte) ((byte)&7)
enum { MODE_REGISTER = 3, SIB_FOLLOWS = 4, NO_BASE = 5 };

/* A ModRM byte, and the SIB byte and displacement that it asks for. */
static inline size_t operand_bytes(const uint8_t *operand)
{
    const int mode = MODE(*operand);
    if (mode == MODE_REGISTER)
        return 1;
    const size_t sib = LOW(*operand) == SIB_FOLLOWS;
    return 1 + sib + (mode == 1 ? 1 : mode == 2 || LOW(operand[sib]) == NO_BASE ? 4 : 0);
}

/* Where four bytes of displacement lead, from the end of their instruction. */
static inline uintptr_t displace(uintptr_t end, const uint8_t *bytes)
{
    int32_t displacement = 0;
    memcpy(&displacement, bytes, sizeof displacement);
    return end + (uintptr_t)(intptr_t)displacement;
}

/* Looks at what follows a lookup, and completes the shape if the site can be fused. */
enum sendlab_verdict examine_set_up(const struct image *image, struct shape *shape);
