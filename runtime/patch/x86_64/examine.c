/* Proves that the instruction before a return address calls the runtime, and always will.
 *
 * Code cannot be decoded backwards, but some call does end at a return address. So every length is
 * tried, and the site is known if only one gives a call. */
#include "runtime/patch/x86_64/decode.h"

/* Without prefixes, which are left where they are and do not change where these calls go. */
enum { SHORTEST_CALL = 2, LONGEST_CALL = 7, DIRECT_CALL = 0xe8, INDIRECT_BRANCH = 0xff };

const char *const machine_obstacle = NULL;
const uintptr_t machine_reach = 1 << 29;

bool decode(const struct image *image, uintptr_t address, struct instruction *instruction)
{
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    const size_t available = image_code_after(image, address);
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, (const void *)address, available,
                                             &instruction->decoded, instruction->operands)))
        return false;
    instruction->address = address;
    instruction->end = address + instruction->decoded.length;
    return true;
}

uintptr_t relative_operand(const struct instruction *instruction, size_t operand)
{
    const ZydisDecodedOperand *const place = &instruction->operands[operand];
    if (operand >= instruction->decoded.operand_count || place->type != ZYDIS_OPERAND_TYPE_MEMORY ||
        place->mem.base != ZYDIS_REGISTER_RIP)
        return 0;
    return instruction->end + (uintptr_t)place->mem.disp.value;
}

/* Where a branch through the global offset table goes, or 0. */
static uintptr_t linked_target(const struct image *image, const struct instruction *branch)
{
    if (branch->decoded.meta.branch_type != ZYDIS_BRANCH_TYPE_NEAR)
        return 0;
    return image_linked_word(image, relative_operand(branch, 0));
}

static bool leads_to(const struct image *image, const struct instruction *call, uintptr_t function)
{
    if (call->operands[0].type != ZYDIS_OPERAND_TYPE_IMMEDIATE)
        return linked_target(image, call) == function;
    const uintptr_t target = call->end + (uintptr_t)call->operands[0].imm.value.s;
    if (target == function)
        return true;
    /* An entry of the procedure linkage table. */
    struct instruction jump;
    if (!decode(image, target, &jump) ||
        (jump.decoded.mnemonic == ZYDIS_MNEMONIC_ENDBR64 && !decode(image, jump.end, &jump)))
        return false;
    return jump.decoded.mnemonic == ZYDIS_MNEMONIC_JMP && linked_target(image, &jump) == function;
}

static bool decode_call(const struct image *image, uintptr_t start, uintptr_t end,
                        struct instruction *call)
{
    if (image_code_after(image, start) < end - start)
        return false;
    const uint8_t opcode = *(const uint8_t *)start;
    return (opcode == DIRECT_CALL || opcode == INDIRECT_BRANCH) && decode(image, start, call) &&
           call->end == end && call->decoded.mnemonic == ZYDIS_MNEMONIC_CALL;
}

enum sendlab_verdict machine_examine(const struct image *image, uintptr_t return_address,
                                     enum callee callee, struct shape *shape)
{
    uint32_t calls = 0;
    for (uint8_t length = SHORTEST_CALL; length <= (uint8_t)LONGEST_CALL; length++) {
        struct instruction call;
        if (!decode_call(image, return_address - length, return_address, &call))
            continue;
        calls++;
        if (leads_to(image, &call, callee_address(callee))) {
            shape->start = call.address;
            shape->call_bytes = length;
        }
    }
    if (!shape->start)
        return SENDLAB_REFUSED_OTHER_CALL;
    if (calls > 1)
        return SENDLAB_REFUSED_AMBIGUOUS;
    return callee_sends(callee) ? SENDLAB_SITE_SENDS : examine_set_up(image, shape);
}
