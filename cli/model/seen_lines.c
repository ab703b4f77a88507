/* A direct-mapped cache, so that a log whose lines all differ takes no more memory than another. */
#include "cli/model/seen_lines.h"

#include <string.h>

enum { FEWEST_BITS = 4, MOST_BITS = 18, MOST_BYTES = 224 };

struct slot {
    struct call_receipt receipt;
    size_t length;
    char line[MOST_BYTES];
};

struct seen_lines {
    struct call_receipt unkept; /* For a line that is too long. */
    struct slot *slots;
    uint32_t bits;
    size_t misses;
};

static void start_afresh(struct seen_lines *seen, uint32_t bits)
{
    g_free(seen->slots);
    seen->slots = g_malloc0_n((size_t)1 << bits, sizeof *seen->slots);
    seen->bits = bits;
    seen->misses = 0;
}

struct seen_lines *seen_lines_new(void)
{
    struct seen_lines *seen = g_new0(struct seen_lines, 1);
    start_afresh(seen, FEWEST_BITS);
    return seen;
}

void seen_lines_free(struct seen_lines *seen)
{
    g_free(seen->slots);
    g_free(seen);
}

static uint64_t stir(uint64_t hash, uint64_t word)
{
    return (hash ^ (hash >> 32) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
}

static uint64_t hash_line(const char *line, size_t length)
{
    uint64_t hash = 0, word = 0;
    for (; length >= sizeof word; line += sizeof word, length -= sizeof word) {
        memcpy(&word, line, sizeof word);
        hash = stir(hash, word);
    }
    memcpy(&word, line, length);
    return stir(hash, word);
}

struct call_receipt *seen_lines_receipt(struct seen_lines *seen, const char *line, size_t length)
{
    if (length > MOST_BYTES) {
        seen->unkept = (struct call_receipt){0};
        return &seen->unkept;
    }
    if (seen->misses >> seen->bits && seen->bits < MOST_BITS)
        start_afresh(seen, seen->bits + 1);
    struct slot *slot = &seen->slots[hash_line(line, length) >> (64 - seen->bits)];
    if (slot->length != length || memcmp(slot->line, line, length) != 0) {
        slot->receipt = (struct call_receipt){0};
        seen->misses++;
        slot->length = length;
        memcpy(slot->line, line, length);
    }
    return &slot->receipt;
}
