/* Writes stubs and sites for AArch64. asm/aarch64/patching/stubs.S has the pieces and their order.
 */
#include "runtime/patch/emitter.h"

#pragma GCC visibility push(hidden)
extern const struct piece piece_take_callee, piece_check_callee, piece_if_nil, piece_if_nil_self,
    piece_guards_page, piece_guards_offset, piece_compare_key, piece_load_class, piece_load_start,
    piece_compare_class, piece_take_self, piece_return_method, piece_jump, piece_far_jump,
    piece_call;
#pragma GCC visibility pop

#define INSTRUCTION_BYTES sizeof(uint32_t)

enum { BRANCH_BITS = 26, CONDITIONAL_BITS = 19, BRANCH_REACH = 1 << 27 };

/* Sets a field of the last instruction, which the piece has left as zeros. */
static void fill_field(struct emitter *emitter, uintptr_t value, uint32_t lowest_bit, uint32_t bits)
{
    uint32_t instruction = 0;
    memcpy(&instruction, emitter->code + emitter->size - sizeof instruction, sizeof instruction);
    fill_hole(emitter, instruction | (value & ((1U << bits) - 1)) << lowest_bit,
              sizeof instruction);
}

static void emit_branch(struct emitter *emitter, const struct piece *piece, uintptr_t target,
                        uint32_t bits)
{
    emit(emitter, piece);
    const uintptr_t distance = target - (here(emitter) - INSTRUCTION_BYTES);
    fill_field(emitter, distance / INSTRUCTION_BYTES, bits == BRANCH_BITS ? 0 : 5, bits);
}

static void emit_jump(struct emitter *emitter, uintptr_t target)
{
    if (target - here(emitter) + BRANCH_REACH < 2 * (uintptr_t)BRANCH_REACH)
        emit_branch(emitter, &piece_jump, target, BRANCH_BITS);
    else
        emit_with(emitter, &piece_far_jump, target);
}

static void emit_guards_address(struct emitter *emitter, uintptr_t guards)
{
    const uintptr_t pages = (guards >> 12) - (here(emitter) >> 12);
    emit(emitter, &piece_guards_page);
    fill_field(emitter, pages, 29, 2);
    fill_field(emitter, pages >> 2, 5, 19);
    emit(emitter, &piece_guards_offset);
    fill_field(emitter, guards, 10, 12);
}

static void emit_stub(struct emitter *emitter, const struct shape *shape, const struct stub *stub)
{
    const bool is_super = callee_is_super(shape->callee);
    if (shape->displaced_bytes) {
        uint32_t call = 0;
        memcpy(&call, shape->displaced, sizeof call);
        emit(emitter, &piece_take_callee);
        fill_field(emitter, call >> 5, 16, 5);
        emit_with(emitter, &piece_check_callee, callee_address(shape->callee));
    }
    emit_branch(emitter, is_super ? &piece_if_nil_self : &piece_if_nil, emitter->unanswered,
                CONDITIONAL_BITS);
    emit_guards_address(emitter, (uintptr_t)stub->guards);
    emit_branch(emitter, &piece_compare_key, emitter->unanswered, CONDITIONAL_BITS);
    emit(emitter, is_super ? &piece_load_start : &piece_load_class);

    for (uint32_t i = 0; i < stub->count; i++) {
        emit_branch(emitter, &piece_compare_class, emitter->after_entry[i], CONDITIONAL_BITS);
        if (shape->callee == CALLS_SEND_SUPER)
            emit(emitter, &piece_take_self);
        if (callee_sends(shape->callee))
            emit_jump(emitter, (uintptr_t)stub->methods[i]);
        else
            emit_with(emitter, &piece_return_method, (uintptr_t)stub->methods[i]);
        emitter->after_entry[i] = here(emitter);
    }
    emitter->unanswered = here(emitter);
    emit_jump(emitter, callee_address(shape->callee));
}

void machine_write_site(const struct shape *shape, uintptr_t stub, uint8_t *code)
{
    emit_branch(&(struct emitter){.code = code, .address = shape->start}, &piece_call, stub,
                BRANCH_BITS);
}
