/* A direct-mapped cache, so that a log whose lines all differ takes no more memory than another. */
#include "cli/model/seen_lines.h"

#include <string.h>

#ifndef SEEN_LINE_BITS
#define SEEN_LINE_BITS 18
#endif

enum { MOST_BYTES = 224 };

struct seen_line {
    struct call_receipt receipt;
    size_t length;
    char text[MOST_BYTES];
};

/* Pages that no line falls in are never made. */
struct seen_line *seen_lines_new(void)
{
    return g_new0(struct seen_line, 1 << SEEN_LINE_BITS);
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

struct call_receipt *seen_lines_receipt(struct seen_line *seen, const char *line, size_t length)
{
    if (length > MOST_BYTES)
        return NULL;
    struct seen_line *slot = &seen[hash_line(line, length) >> (64 - SEEN_LINE_BITS)];
    if (slot->length != length || memcmp(slot->text, line, length) != 0) {
        *slot = (struct seen_line){.length = length};
        memcpy(slot->text, line, length);
    }
    return &slot->receipt;
}
