/* Writes stubs and sites for x86-64. asm/x86_64/patching/stubs.S has the pieces and their order. */
#include "runtime/patch/emitter.h"

#pragma GCC visibility push(hidden)
extern const struct piece piece_keep_receiver, piece_keep_selector, piece_mark, piece_wide_mark,
    piece_if_called, piece_jump_to_called, piece_set_distance, piece_if_equal, piece_unless_equal,
    piece_take_self, piece_load_method, piece_return, piece_jump, piece_far_jump, piece_call,
    piece_wide_call;
extern const struct piece piece_plain_if_nil, piece_plain_if_nil_self, piece_plain_compare_key,
    piece_plain_load_class, piece_plain_load_start, piece_plain_compare_class;
extern const struct piece piece_fused_if_nil, piece_fused_if_nil_self, piece_fused_compare_key,
    piece_fused_load_class, piece_fused_load_start, piece_fused_compare_class;
void fused_send(void);
void fused_send_super(void);
#pragma GCC visibility pop

/* Each pair is for an ordinary send and a super send. */
static const struct tests {
    const struct piece *if_nil[2], *compare_key, *load_class[2], *compare_class;
} plain_tests = {{&piece_plain_if_nil, &piece_plain_if_nil_self},
                 &piece_plain_compare_key,
                 {&piece_plain_load_class, &piece_plain_load_start},
                 &piece_plain_compare_class},
  fused_tests = {{&piece_fused_if_nil, &piece_fused_if_nil_self},
                 &piece_fused_compare_key,
                 {&piece_fused_load_class, &piece_fused_load_start},
                 &piece_fused_compare_class};

enum { OPERAND_SIZE_PREFIX = 0x66, NOP = 0x90, CALL_RAX_BYTES = 2 };

/* A displacement whose upper two bytes spell `call *%rax`. */
#define PUNNED_DISPLACEMENT ((intptr_t)(int32_t)0xd0ff0000)

struct window machine_fused_window(const struct shape *shape)
{
    const uintptr_t low = shape->start + shape->fused_bytes + (uintptr_t)PUNNED_DISPLACEMENT;
    return (struct window){low, low + UINT16_MAX};
}

static void emit_to(struct emitter *emitter, const struct piece *piece, uintptr_t target)
{
    emit(emitter, piece);
    fill_hole(emitter, target - here(emitter), sizeof(int32_t));
}

/* With a page to spare, so that the answer is the same throughout a stub. */
static bool is_near(const struct emitter *emitter, uintptr_t target)
{
    const intptr_t distance = (intptr_t)(target - emitter->address);
    return INT32_MIN + 4096 < distance && distance < INT32_MAX;
}

static void emit_jump(struct emitter *emitter, uintptr_t target)
{
    if (is_near(emitter, target))
        emit_to(emitter, &piece_jump, target);
    else
        emit_with(emitter, &piece_far_jump, target);
}

static void emit_displaced(struct emitter *emitter, const struct shape *shape)
{
    emit_bytes(emitter, shape->displaced, shape->displaced_bytes);
    if (shape->displaced_target)
        fill_hole(emitter, shape->displaced_target - here(emitter), sizeof(int32_t));
}

static void emit_hit(struct emitter *emitter, const struct shape *shape, uint32_t entry,
                     uintptr_t method)
{
    const bool jumps = shape->is_fused || callee_sends(shape->callee);
    if (jumps && shape->callee != CALLS_SEND_SUPER && is_near(emitter, method)) {
        emit_to(emitter, &piece_if_equal, method);
        return;
    }
    emit_to(emitter, &piece_unless_equal, emitter->after_entry[entry]);
    if (shape->callee == CALLS_SEND_SUPER)
        emit(emitter, &piece_take_self);
    if (jumps) {
        emit_jump(emitter, method);
    } else {
        emit_with(emitter, &piece_load_method, method);
        emit(emitter, &piece_return);
    }
    emitter->after_entry[entry] = here(emitter);
}

static void emit_stub(struct emitter *emitter, const struct shape *shape, const struct stub *stub)
{
    const struct tests *const tests = shape->is_fused ? &fused_tests : &plain_tests;
    const bool is_super = callee_is_super(shape->callee);
    if (shape->is_fused) {
        emit_to(emitter, &piece_if_called, emitter->called);
        emit(emitter, shape->site_keeps_receiver ? &piece_keep_selector : &piece_keep_receiver);
        emit_displaced(emitter, shape);
    }
    if (stub->count) {
        emit_to(emitter, tests->if_nil[is_super], emitter->unanswered);
        emit_to(emitter, tests->compare_key, (uintptr_t)&stub->guards->key);
        emit_to(emitter, &piece_unless_equal, emitter->unanswered);
        emit(emitter, tests->load_class[is_super]);
    }
    for (uint32_t i = 0; i < stub->count; i++) {
        emit_to(emitter, tests->compare_class, (uintptr_t)&stub->guards->classes[i]);
        emit_hit(emitter, shape, i, (uintptr_t)stub->methods[i]);
    }

    emitter->unanswered = here(emitter);
    if (!shape->is_fused) {
        emit_jump(emitter, callee_address(shape->callee));
        return;
    }
    emit(emitter, &piece_set_distance);
    fill_hole(emitter, (uint64_t)(shape->fused_bytes - shape->call_bytes), sizeof(int32_t));
    emit_jump(emitter, (uintptr_t)(is_super ? fused_send_super : fused_send));
    emitter->called = here(emitter);
    emit_displaced(emitter, shape);
    emit(emitter, &piece_jump_to_called);
}

/* Every instruction of the original still starts where it did. */
void machine_write_site(const struct shape *shape, uintptr_t stub, uint8_t *code)
{
    struct emitter emitter = {.code = code, .address = shape->start};
    const bool is_wide = shape->call_bytes > piece_call.size;
    if (!shape->is_fused) {
        emit_to(&emitter, is_wide ? &piece_wide_call : &piece_call, stub);
        return;
    }
    emit(&emitter, shape->site_keeps_receiver ? &piece_keep_receiver : &piece_keep_selector);
    emit(&emitter, is_wide ? &piece_wide_mark : &piece_mark);

    /* What the call leaves of the displaced instruction becomes one long nop. */
    const size_t spare = (size_t)shape->displaced_bytes + CALL_RAX_BYTES - piece_call.size;
    emitter.size = shape->fused_bytes - piece_call.size;
    if (spare) {
        memset(code + emitter.size - spare, OPERAND_SIZE_PREFIX, spare);
        code[emitter.size - 1] = NOP;
    }
    emit_to(&emitter, &piece_call, stub);
}
