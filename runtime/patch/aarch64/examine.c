/* Finds out what the instruction before a return address calls, on AArch64.
 *
 * A `bl` is followed through the procedure linkage table. Where a `blr` goes cannot be known, so
 * its stub begins by checking. No site is fused: the lookup's one instruction cannot keep both of
 * its arguments. */
#include "runtime/patch/machine.h"

#define INSTRUCTION_BYTES sizeof(uint32_t)

struct pattern {
    uint32_t mask, bits;
};

static const struct pattern bl = {0xfc000000, 0x94000000}, blr = {0xfffffc1f, 0xd63f0000},
                            bti_c = {0xffffffff, 0xd503245f}, adrp_x16 = {0x9f00001f, 0x90000010},
                            ldr_x17 = {0xffc003ff, 0xf9400211}, add_x16 = {0xffc003ff, 0x91000210},
                            br_x17 = {0xffffffff, 0xd61f0220};

/* Half of a branch's, so that the methods around the site are in reach too. */
const uintptr_t machine_reach = 1 << 26;

static bool matches(uint32_t instruction, struct pattern pattern)
{
    return (instruction & pattern.mask) == pattern.bits;
}

static uintptr_t signed_field(uint32_t instruction, uint32_t lowest_bit, uint32_t bits)
{
    return (uintptr_t)(intptr_t)((int32_t)(instruction << (32 - lowest_bit - bits)) >> (32 - bits));
}

/* Where an entry of the procedure linkage table goes, or 0. */
static uintptr_t linked_target(const struct image *image, uintptr_t entry)
{
    uint32_t words[5];
    image_read_code(image, entry, words, sizeof words);
    const size_t pads = matches(words[0], bti_c);
    const uint32_t *const code = words + pads;
    /* mold leaves out the addition where the slot is never bound lazily. */
    if (!matches(code[0], adrp_x16) || !matches(code[1], ldr_x17) ||
        !matches(code[2 + matches(code[2], add_x16)], br_x17))
        return 0;
    const uintptr_t pages = signed_field(code[0], 5, 19) << 2 | (code[0] >> 29 & 3);
    const uintptr_t page = (((entry + pads * INSTRUCTION_BYTES) >> 12) + pages) << 12;
    return image_linked_word(image, page + (code[1] >> 10 & 0xfff) * sizeof(uintptr_t));
}

enum sendlab_verdict machine_examine(const struct image *image, uintptr_t return_address,
                                     enum callee callee, struct shape *shape)
{
    shape->start = return_address - INSTRUCTION_BYTES;
    shape->call_bytes = INSTRUCTION_BYTES;
    if (image_code_after(image, shape->start) < INSTRUCTION_BYTES)
        return SENDLAB_REFUSED_OTHER_CALL;
    const uint32_t call = *(const uint32_t *)shape->start;
    const uintptr_t function = callee_address(callee);
    const uintptr_t target = shape->start + signed_field(call, 0, 26) * INSTRUCTION_BYTES;

    /* A call through the link register would be overwritten by the `bl` that replaces it. */
    if (matches(call, blr) && (call >> 5 & 31) < 30) {
        memcpy(shape->displaced, &call, sizeof call);
        shape->displaced_bytes = sizeof call;
    } else if (!matches(call, bl) ||
               (target != function && linked_target(image, target) != function)) {
        return SENDLAB_REFUSED_OTHER_CALL;
    }
    return callee_sends(callee) ? SENDLAB_SITE_SENDS : SENDLAB_UNFUSED_MACHINE;
}
