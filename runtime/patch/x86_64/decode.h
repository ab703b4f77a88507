/* Instructions of a loaded file, decoded by Zydis. */
#ifndef RUNTIME_PATCH_X86_64_DECODE_H
#define RUNTIME_PATCH_X86_64_DECODE_H

#include "runtime/patch/machine.h"

#include <Zydis/Zydis.h>

struct instruction {
    uintptr_t address, end;
    ZydisDecodedInstruction decoded;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

/* False if the bytes there are no instruction, or not the file's code. */
bool decode(const struct image *image, uintptr_t address, struct instruction *instruction);

/* The address that a memory operand forms from the instruction's own, or 0. */
uintptr_t relative_operand(const struct instruction *instruction, size_t operand);

/* Looks at what follows a lookup, and completes the shape if the site can be fused. */
enum sendlab_verdict examine_set_up(const struct image *image, struct shape *shape);

#endif
