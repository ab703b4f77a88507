/* Proves that the instruction before a return address calls the runtime, and always will.
 *
 * Code cannot be decoded backwards, but some call does end at a return address. So every length is
 * tried, and the site is known if only one gives a call. */
#include "runtime/patch/x86_64/decode.h"

/* Without prefixes, which are left where they are and do not change where these calls go. */
enum { SHORTEST_CALL = 2, LONGEST_CALL = 7, DIRECT_CALL = 0xe8, INDIRECT_BRANCH = 0xff };
/* What may follow INDIRECT_BRANCH: the middle of a byte, and two whole ones. */
enum { NEAR_CALL = 2, FAR_CALL = 3, CALL_RELATIVE = 0x15, JUMP_RELATIVE = 0x25 };

const uintptr_t machine_reach = 1 << 29;

/* Where a call or a jump through the global offset table goes, or 0. */
static uintptr_t linked_target(const struct image *image, uintptr_t address, const uint8_t *code,
                               uint8_t operand)
{
    const bool is_linked = code[0] == INDIRECT_BRANCH && code[1] == operand;
    return is_linked ? image_linked_word(image, displace(address + 6, code + 2)) : 0;
}

static bool leads_to(const struct image *image, uintptr_t address, const uint8_t *call,
                     uintptr_t function)
{
    if (call[0] != DIRECT_CALL)
        return linked_target(image, address, call, CALL_RELATIVE) == function;
    const uintptr_t target = displace(address + 5, call + 1);
    /* Before its jump, an entry of a procedure linkage table may have endbr64, mold's move of an
     * index into r11, and a bnd prefix. */
    uint8_t entry[17];
    image_read_code(image, target, entry, sizeof entry);
    size_t jump = memcmp(entry, "\xf3\x0f\x1e\xfa", 4) == 0 ? 4 : 0;
    jump += memcmp(entry + jump, "\x41\xbb", 2) == 0 ? 6 : 0;
    jump += entry[jump] == 0xf2;
    return target == function ||
           linked_target(image, target + jump, entry + jump, JUMP_RELATIVE) == function;
}

/* 0 if it is no call. */
static size_t call_bytes(const uint8_t *code)
{
    if (code[0] == INDIRECT_BRANCH &&
        (MIDDLE(code[1]) == NEAR_CALL ||
         (MIDDLE(code[1]) == FAR_CALL && MODE(code[1]) != MODE_REGISTER)))
        return 1 + operand_bytes(code + 1);
    return code[0] == DIRECT_CALL ? 5 : 0;
}

enum sendlab_verdict machine_examine(const struct image *image, uintptr_t return_address,
                                     enum callee callee, struct shape *shape)
{
    uint32_t calls = 0;
    for (uint8_t length = SHORTEST_CALL; length <= (uint8_t)LONGEST_CALL; length++) {
        const uintptr_t start = return_address - length;
        uint8_t call[LONGEST_CALL];
        image_read_code(image, start, call, sizeof call);
        if (call_bytes(call) != length)
            continue;
        calls++;
        if (leads_to(image, start, call, callee_address(callee))) {
            shape->start = start;
            shape->call_bytes = length;
        }
    }
    if (!shape->start)
        return SENDLAB_REFUSED_OTHER_CALL;
    if (calls > 1)
        return SENDLAB_REFUSED_AMBIGUOUS;
    return callee_sends(callee) ? SENDLAB_SITE_SENDS : examine_set_up(image, shape);
}
