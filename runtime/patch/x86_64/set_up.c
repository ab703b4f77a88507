/* Decides whether a lookup can be fused with the call of its method (docs/patching.md).
 *
 * Fusing puts the lookup off until after the set-up of the arguments, and on a miss goes back to
 * make the real lookup and run the set-up again. So the set-up must be straight code that does
 * nothing but fill argument registers, from other registers and the stack. A global might be one
 * that the lookup's +initialize has yet to set. */
#include "runtime/patch/x86_64/decode.h"

enum { CALL_RAX_BYTES = 2, CALL_OPCODE_AND_LOW_BYTES = 3 };

/* Sets of registers, by their numbers. */
enum { RAX = 1 << 0, RSP = 1 << 4, RSI = 1 << 6, RDI = 1 << 7, R10 = 1 << 10, R11 = 1 << 11 };
enum { ARGUMENTS = RDI | RSI | 1 << 1 | 1 << 2 | 1 << 8 | 1 << 9 };
/* As a member of such a set, any memory but what is read through rsp alone. */
enum { MEMORY = 1 << 16 };

/* What an instruction does with an operand. Any vector register may be read or written. */
enum role { NONE, READ, WRITTEN, READ_BYTE, VECTOR, ADDRESS };

static const struct form {
    uint32_t opcode;       /* With its prefix and escape. */
    enum role middle, low; /* The operands that those fields of its ModRM byte name. */
    uint8_t constant_bytes;
} forms[] = {
    // clang-format off
    {0x89, READ, WRITTEN, 0}, {0x8b, WRITTEN, READ, 0}, {0xc7, NONE, WRITTEN, 4}, /* mov */
    {0x01, READ, WRITTEN, 0}, {0x03, WRITTEN, READ, 0}, /* add */
    {0x29, READ, WRITTEN, 0}, {0x2b, WRITTEN, READ, 0}, /* sub */
    {0x31, READ, WRITTEN, 0}, {0x33, WRITTEN, READ, 0}, /* xor */
    {0x81, NONE, WRITTEN, 4}, {0x83, NONE, WRITTEN, 1}, /* The same with a constant. */
    {0x8d, WRITTEN, ADDRESS, 0}, /* lea */
    {0x0fb6, WRITTEN, READ_BYTE, 0}, {0x0fb7, WRITTEN, READ, 0}, /* movzx */
    {0x0fbe, WRITTEN, READ_BYTE, 0}, {0x0fbf, WRITTEN, READ, 0}, {0x63, WRITTEN, READ, 0}, /* movsx */
    {0x660f6e, VECTOR, READ, 0}, {0x660f7e, VECTOR, WRITTEN, 0}, {0xf30f7e, VECTOR, VECTOR, 0}, /* movq */
    {0xf30f10, VECTOR, VECTOR, 0}, {0xf20f10, VECTOR, VECTOR, 0}, /* movss, movsd */
    {0x0f28, VECTOR, VECTOR, 0}, {0x660f28, VECTOR, VECTOR, 0}, /* movaps, movapd */
    {0x0f57, VECTOR, VECTOR, 0}, {0x660fef, VECTOR, VECTOR, 0}, /* xorps, pxor */
    // clang-format on
};

struct move {
    size_t size; /* 0 for any other instruction. */
    uint32_t reads, writes;
    uintptr_t target; /* The address that it forms from its own, or 0. */
};

enum { REX_BASE = 1, REX_INDEX = 2, REX_MIDDLE = 4, REX_WIDE = 8 };

static uint32_t named(int field, int is_extended)
{
    return 1U << (field + (is_extended ? 8 : 0));
}

static void use(struct move *move, enum role role, uint32_t set)
{
    move->reads |= role == READ || role == READ_BYTE ? set : 0;
    move->writes |= role == WRITTEN ? set : 0;
}

static void use_memory(struct move *move, enum role role, const uint8_t *operand, int rex)
{
    const size_t sib = LOW(*operand) == SIB_FOLLOWS;
    const bool has_base = MODE(*operand) != 0 || LOW(operand[sib]) != NO_BASE;
    const uint32_t base = has_base ? named(LOW(operand[sib]), rex & REX_BASE) : 0;
    const uint32_t index = sib ? named(MIDDLE(operand[1]), rex & REX_INDEX) & ~(uint32_t)RSP : 0;
    move->reads |= base | index | (role == ADDRESS || (base == RSP && !index) ? 0 : MEMORY);
    move->writes |= role == WRITTEN ? MEMORY : 0;
}

static struct move decode_move(const uint8_t *code, uintptr_t address)
{
    const uint8_t *next = code;
    uint32_t opcode = *next == 0x66 || *next == 0xf2 || *next == 0xf3 ? *next++ : 0;
    const int rex = *next >> 4 == 4 ? *next++ : 0;
    if (*next == 0x0f)
        opcode = opcode << 8 | *next++;
    opcode = opcode << 8 | *next++;
    if ((opcode & ~7U) == 0xb8) /* mov $constant, %register */
        return (struct move){.size = (size_t)(next - code) + (rex & REX_WIDE ? 8 : 4),
                             .writes = named(LOW(next[-1]), rex & REX_BASE)};

    const struct form *form = forms;
    while (form->opcode != opcode)
        if (++form == forms + sizeof forms / sizeof *forms)
            return (struct move){0};
    /* The middle field can be part of the opcode: 0 for mov and add, 5 for sub and 6 for xor. */
    if (form->middle == NONE && MIDDLE(*next) != 0 && MIDDLE(*next) != 5 && MIDDLE(*next) != 6)
        return (struct move){0};
    struct move move = {.size = (size_t)(next - code) + operand_bytes(next) + form->constant_bytes};
    use(&move, form->middle, named(MIDDLE(*next), rex & REX_MIDDLE));
    if (MODE(*next) != MODE_REGISTER)
        use_memory(&move, form->low, next, rex);
    else if (form->low == READ_BYTE && !rex) /* 4 to 7 are the second bytes of 0 to 3. */
        use(&move, READ, named(*next & 3, false));
    else
        use(&move, form->low, named(LOW(*next), rex & REX_BASE));
    if (MODE(*next) == 0 && LOW(*next) == NO_BASE)
        move.target = displace(address + move.size, next + 1);
    return move;
}

/* A miss returns to another address than the call pushed, which a shadow stack would not allow.
 * Without one, the instruction does nothing. */
static bool has_shadow_stack(void)
{
    uintptr_t pointer = 0;
    __asm__ volatile("rdsspq %0" : "+r"(pointer));
    return pointer != 0;
}

enum sendlab_verdict examine_set_up(const struct image *image, struct shape *shape)
{
    uint8_t code[MOST_SITE_BYTES + MOST_INSTRUCTION_BYTES];
    image_read_code(image, shape->start, code, sizeof code);
    struct move last = {0};
    uint32_t reads = 0, written_before_last = 0;
    size_t end = shape->call_bytes;
    for (; memcmp(code + end, "\xff\xd0", CALL_RAX_BYTES) != 0; end += last.size) {
        written_before_last |= last.writes;
        last = decode_move(code + end, shape->start + end);
        reads |= last.reads;
        if (!last.size || end + last.size + CALL_RAX_BYTES > MOST_SITE_BYTES)
            return SENDLAB_UNFUSED_NO_CALL;
    }
    /* rax, r10 and r11 carry the lookup that was put off. */
    if (reads & (RAX | R10 | R11 | MEMORY) ||
        (written_before_last | last.writes) & ~(uint32_t)ARGUMENTS)
        return SENDLAB_UNFUSED_SET_UP;
    if (last.size < CALL_OPCODE_AND_LOW_BYTES || last.reads & RSP ||
        (written_before_last & RDI && written_before_last & RSI) ||
        (last.target && last.target - shape->start + machine_reach > 2 * machine_reach))
        return SENDLAB_UNFUSED_LAST_MOVE;

    shape->site_keeps_receiver = written_before_last & RDI;
    shape->fused_bytes = (uint8_t)(end + CALL_RAX_BYTES);
    shape->displaced_bytes = (uint8_t)last.size;
    shape->displaced_target = last.target;
    memcpy(shape->displaced, code + end - last.size, last.size);
    shape->is_fused = !has_shadow_stack() && machine_fused_window(shape).low < shape->start;
    return shape->is_fused ? SENDLAB_SITE_FUSED : SENDLAB_UNFUSED_MACHINE;
}
