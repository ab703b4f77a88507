/* What each architecture supplies: reading a site, and writing it and its stub. */
#pragma once

#include "runtime/patch/image.h"
#include "runtime/patch/room.h"

#include <objc/message.h>
#include <sendlab/patching.h>

enum { MOST_SITE_BYTES = 64, MOST_INSTRUCTION_BYTES = 15 };

/* The function that a site calls. */
enum callee { CALLS_LOOKUP, CALLS_LOOKUP_SUPER, CALLS_SEND, CALLS_SEND_SUPER, CALLEE_COUNT };

static inline uintptr_t callee_address(enum callee callee)
{
    const uintptr_t addresses[CALLEE_COUNT] = {
        (uintptr_t)objc_msg_lookup, (uintptr_t)objc_msg_lookup_super, (uintptr_t)objc_msgSend,
        (uintptr_t)objc_msgSendSuper};
    return addresses[callee];
}

static inline bool callee_sends(enum callee callee)
{
    return callee == CALLS_SEND || callee == CALLS_SEND_SUPER;
}

static inline bool callee_is_super(enum callee callee)
{
    return callee == CALLS_LOOKUP_SUPER || callee == CALLS_SEND_SUPER;
}

/* A site as it was compiled. Unless it is fused, only its first call is rewritten. */
struct shape {
    enum callee callee;
    bool is_fused;
    uintptr_t start;
    uint8_t call_bytes;
    uint8_t fused_bytes; /* From `start` to the end of the call of the method. */

    /* What the stub does in the site's place. On x86-64 that is the last instruction before the
     * call of the method, and on AArch64 a call through a register. */
    uint8_t displaced[MOST_INSTRUCTION_BYTES];
    uint8_t displaced_bytes;
    uintptr_t displaced_target; /* The address that it forms from its own, or 0. */
    bool site_keeps_receiver;   /* Or else the selector. The stub can still see the other. */
};

/* The words that a stub compares with. They lie in a page of data, and so can be changed at once
 * and without fail. The key is constant, and a class is either one whose method for that key is the
 * entry's, or GUARD_CLOSED. */
struct guards {
    uintptr_t key;
    Class classes[];
};
#define GUARD_CLOSED ((Class)1)

/* Its code never changes and is never freed, so a thread may stop in it for any length of time. */
struct stub {
    uintptr_t address;
    struct guards *guards;
    uint32_t count;
    IMP methods[SENDLAB_MOST_ENTRIES];
};

/* A build without assembly patches nothing, and lacks all that follows. */
#define FROM_MACHINE __attribute__((weak, visibility("hidden")))

/* How far from its site a stub or its guards may lie. */
FROM_MACHINE extern const uintptr_t machine_reach;

/* Fills in the shape, unless the verdict is a refusal. */
FROM_MACHINE enum sendlab_verdict machine_examine(const struct image *image,
                                                  uintptr_t return_address, enum callee callee,
                                                  struct shape *shape);

/* Where the stub of a fused site can start. Only a machine that fuses has this. */
FROM_MACHINE struct window machine_fused_window(const struct shape *shape);

static inline size_t most_stub_bytes(uint32_t entries)
{
    return 128 + 48 * (size_t)entries;
}

/* Returns how much of `code` it has used. */
FROM_MACHINE size_t machine_write_stub(const struct shape *shape, const struct stub *stub,
                                       uint8_t *code);

/* Changes a copy of the site so that it calls the stub. */
FROM_MACHINE void machine_write_site(const struct shape *shape, uintptr_t stub, uint8_t *code);
