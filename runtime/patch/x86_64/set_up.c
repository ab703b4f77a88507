/* Decides whether a lookup can be fused with the call of its method (docs/patching.md).
 *
 * Fusing puts the lookup off until after the set-up of the arguments, and on a miss goes back to
 * make the real lookup and run the set-up again. So the set-up must be straight code that does
 * nothing but fill argument registers, from other registers and the stack. A global might be one
 * that the lookup's +initialize has yet to set. */
#include "runtime/patch/x86_64/decode.h"

#include <string.h>

enum { CALL_RAX_BYTES = 2, CALL_OPCODE_AND_LOW_BYTES = 3 };

struct uses {
    bool writes_receiver, writes_selector, reads_stack_pointer;
};

static ZydisRegister whole(ZydisRegister part)
{
    return ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, part);
}

static bool is_argument(ZydisRegister name)
{
    return name == ZYDIS_REGISTER_RDI || name == ZYDIS_REGISTER_RSI || name == ZYDIS_REGISTER_RDX ||
           name == ZYDIS_REGISTER_RCX || name == ZYDIS_REGISTER_R8 || name == ZYDIS_REGISTER_R9 ||
           ZydisRegisterGetClass(name) == ZYDIS_REGCLASS_ZMM;
}

/* rax, r10 and r11 carry the lookup that was put off. */
static bool may_read(ZydisRegister part, struct uses *uses)
{
    const ZydisRegister name = whole(part);
    uses->reads_stack_pointer |= name == ZYDIS_REGISTER_RSP;
    return name != ZYDIS_REGISTER_RAX && name != ZYDIS_REGISTER_R10 && name != ZYDIS_REGISTER_R11 &&
           part != ZYDIS_REGISTER_EIP;
}

static bool is_harmless_operand(const ZydisDecodedOperand *operand, struct uses *uses)
{
    const bool is_written = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
    if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY) {
        const bool reads_stack = !is_written && operand->mem.base == ZYDIS_REGISTER_RSP &&
                                 operand->mem.index == ZYDIS_REGISTER_NONE &&
                                 operand->mem.segment == ZYDIS_REGISTER_SS;
        return (reads_stack || operand->mem.type == ZYDIS_MEMOP_TYPE_AGEN) &&
               may_read(operand->mem.base, uses) && may_read(operand->mem.index, uses);
    }
    if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER || operand->reg.value == ZYDIS_REGISTER_RFLAGS)
        return true;
    if (!is_written)
        return may_read(operand->reg.value, uses);
    const ZydisRegister name = whole(operand->reg.value);
    uses->writes_receiver |= name == ZYDIS_REGISTER_RDI;
    uses->writes_selector |= name == ZYDIS_REGISTER_RSI;
    return is_argument(name);
}

static bool is_harmless(const struct instruction *instruction, struct uses *uses)
{
    static const ZydisMnemonic moves[] = {
        ZYDIS_MNEMONIC_MOV,   ZYDIS_MNEMONIC_LEA,    ZYDIS_MNEMONIC_XOR,    ZYDIS_MNEMONIC_MOVZX,
        ZYDIS_MNEMONIC_MOVSX, ZYDIS_MNEMONIC_MOVSXD, ZYDIS_MNEMONIC_ADD,    ZYDIS_MNEMONIC_SUB,
        ZYDIS_MNEMONIC_MOVD,  ZYDIS_MNEMONIC_MOVQ,   ZYDIS_MNEMONIC_MOVSS,  ZYDIS_MNEMONIC_MOVSD,
        ZYDIS_MNEMONIC_PXOR,  ZYDIS_MNEMONIC_XORPS,  ZYDIS_MNEMONIC_MOVAPS, ZYDIS_MNEMONIC_MOVAPD};
    bool is_move = false;
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
        is_move |= instruction->decoded.mnemonic == moves[i];
    for (size_t i = 0; is_move && i < instruction->decoded.operand_count; i++)
        is_move = is_harmless_operand(&instruction->operands[i], uses);
    return is_move;
}

/* A miss returns to another address than the call pushed, which a shadow stack would not allow.
 * Without one, the instruction does nothing. */
static bool has_shadow_stack(void)
{
    uintptr_t pointer = 0;
    __asm__ volatile("rdsspq %0" : "+r"(pointer));
    return pointer != 0;
}

static bool calls_rax(const struct instruction *instruction)
{
    return instruction->decoded.mnemonic == ZYDIS_MNEMONIC_CALL &&
           instruction->decoded.length == CALL_RAX_BYTES &&
           instruction->operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER &&
           instruction->operands[0].reg.value == ZYDIS_REGISTER_RAX;
}

enum sendlab_verdict examine_set_up(const struct image *image, struct shape *shape)
{
    struct uses before_last = {0}, last = {0};
    bool are_all_harmless = true;
    struct instruction next = {.end = shape->start + shape->call_bytes};
    for (;;) {
        if (!decode(image, next.end, &next) || next.end - shape->start > MOST_SITE_BYTES)
            return SENDLAB_UNFUSED_NO_CALL;
        if (calls_rax(&next))
            break;
        if (next.decoded.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE)
            return SENDLAB_UNFUSED_NO_CALL;
        before_last.writes_receiver |= last.writes_receiver;
        before_last.writes_selector |= last.writes_selector;
        last = (struct uses){0};
        are_all_harmless &= is_harmless(&next, &last);
        shape->displaced_bytes = next.decoded.length;
        shape->displaced_target = relative_operand(&next, 1);
    }
    if (!are_all_harmless)
        return SENDLAB_UNFUSED_SET_UP;

    const uintptr_t distance = shape->displaced_target - shape->start + machine_reach;
    if (shape->displaced_bytes < CALL_OPCODE_AND_LOW_BYTES || last.reads_stack_pointer ||
        (before_last.writes_receiver && before_last.writes_selector) ||
        (shape->displaced_target && distance > 2 * machine_reach))
        return SENDLAB_UNFUSED_LAST_MOVE;

    shape->site_keeps_receiver = before_last.writes_receiver;
    shape->fused_bytes = (uint8_t)(next.end - shape->start);
    memcpy(shape->displaced, (const uint8_t *)next.address - shape->displaced_bytes,
           shape->displaced_bytes);
    shape->is_fused = !has_shadow_stack() && machine_fused_window(shape).low < shape->start;
    return shape->is_fused ? SENDLAB_SITE_FUSED : SENDLAB_UNFUSED_MACHINE;
}
