/* Joins the pieces of asm/ARCH/patching/stubs.S into a stub. A stub is written twice: the first
 * pass finds its labels, and the second uses them. */
#pragma once

#include "runtime/patch/machine.h"

struct piece {
    uint32_t size;
    uint8_t code[];
};

struct emitter {
    uint8_t *code;
    uintptr_t address; /* Where the code will run. */
    size_t size;

    uintptr_t unanswered, called;
    uintptr_t after_entry[SENDLAB_MOST_ENTRIES];
};

static inline uintptr_t here(const struct emitter *emitter)
{
    return emitter->address + emitter->size;
}

static inline void emit_bytes(struct emitter *emitter, const void *bytes, size_t size)
{
    memcpy(emitter->code + emitter->size, bytes, size);
    emitter->size += size;
}

static inline void emit(struct emitter *emitter, const struct piece *piece)
{
    emit_bytes(emitter, piece->code, piece->size);
}

/* Overwrites the last bytes, which a piece has left as a hole. */
static inline void fill_hole(struct emitter *emitter, uint64_t value, size_t size)
{
    memcpy(emitter->code + emitter->size - size, &value, size);
}

static inline void emit_with(struct emitter *emitter, const struct piece *piece, uintptr_t word)
{
    emit(emitter, piece);
    fill_hole(emitter, word, sizeof word);
}

/* Each machine's emit.c has this, and is the only file that includes this one. */
static void emit_stub(struct emitter *emitter, const struct shape *shape, const struct stub *stub);

// NOLINTNEXTLINE(misc-definitions-in-headers)
size_t machine_write_stub(const struct shape *shape, const struct stub *stub, uint8_t *code)
{
    struct emitter emitter = {.code = code, .address = stub->address};
    emit_stub(&emitter, shape, stub);
    emitter.size = 0;
    emit_stub(&emitter, shape, stub);
    return emitter.size;
}
