/* A clone runs the same instructions as the pool. Its code and its cells each move by whole pages,
 * so only the operands that count from the program counter change. Comparing the pool's first and
 * last sites finds them: one that both sites aim at the same place refers to the runtime, and any
 * other to the site's cell. */
#include "bench/replay/clone.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_OPERANDS = 256, OPERAND_BYTES = 4 };

struct operand {
    size_t offset;
    bool is_cell;
};

static uint32_t word_at(const char *place)
{
    uint32_t word;
    memcpy(&word, place, sizeof word);
    return word;
}

static bool fits(int64_t value, int bits)
{
    return value >= -((int64_t)1 << (bits - 1)) && value < (int64_t)1 << (bits - 1);
}

#if defined(__x86_64__)

enum { INSTRUCTION_ALIGNMENT = 1 };

/* `cell_distance` is from the first site's cell to the last's. */
static bool is_operand(const char *first, const char *last, size_t cell_distance, bool *is_cell)
{
    const uint32_t target_distance = word_at(last) - word_at(first) + (uint32_t)(last - first);
    *is_cell = target_distance != 0;
    return !target_distance || target_distance == cell_distance;
}

static bool move_target(uint32_t *word, int64_t distance)
{
    const int64_t moved = (int32_t)*word + distance;
    *word = (uint32_t)moved;
    return fits(moved, 32);
}

#elif defined(__aarch64__)

enum { INSTRUCTION_ALIGNMENT = 4, ADRP_SHIFT = 12 };

static bool is_adrp(uint32_t word)
{
    return (word & 0x9f000000) == 0x90000000;
}

static int64_t adrp_pages(uint32_t word)
{
    return (int64_t)((int32_t)(word << 8) >> 13) * 4 + (word >> 29 & 3);
}

static int64_t adrp_target(const char *place)
{
    return ((intptr_t)place >> ADRP_SHIFT) + adrp_pages(word_at(place));
}

/* A branch within a site is the same word in each. */
static bool is_operand(const char *first, const char *last, size_t cell_distance, bool *is_cell)
{
    (void)cell_distance;
    const uint32_t word = word_at(first);
    *is_cell = is_adrp(word) && adrp_target(first) != adrp_target(last);
    return is_adrp(word) || ((word & 0x7c000000) == 0x14000000 && word != word_at(last));
}

static bool move_target(uint32_t *word, int64_t distance)
{
    if (is_adrp(*word)) {
        const int64_t pages = adrp_pages(*word) + (distance >> ADRP_SHIFT);
        *word = (*word & 0x9f00001f) | ((uint32_t)pages & 3) << 29 |
                ((uint32_t)pages >> 2 & 0x7ffff) << 5;
        return fits(pages, 21);
    }
    const int64_t words = ((int32_t)(*word << 6) >> 6) + distance / 4;
    *word = (*word & 0xfc000000) | ((uint32_t)words & 0x3ffffff);
    return fits(words, 26);
}

#endif

/* Returns how many there are, which may be more than it stores. */
static size_t find_operands(const struct replay_pool *pool, size_t copies,
                            struct operand operands[MOST_OPERANDS])
{
    const char *last = replay_site(pool, copies, copies - 1);
    const size_t cell_distance = (size_t)(pool->cells_end - pool->cells) / copies * (copies - 1);
    size_t count = 0;
    for (size_t offset = 0; pool->first + offset + OPERAND_BYTES <= pool->first_end;) {
        struct operand operand = {.offset = offset};
        const bool found =
            is_operand(pool->first + offset, last + offset, cell_distance, &operand.is_cell);
        if (found && count++ < MOST_OPERANDS)
            operands[count - 1] = operand;
        offset += found ? OPERAND_BYTES : INSTRUCTION_ALIGNMENT;
    }
    return count;
}

char *replay_map_near(const char *place, size_t size)
{
    const size_t step = 4 << 20, reach = 1 << 30;
    const uintptr_t middle = (uintptr_t)place / step * step;
    for (size_t turn = 0; turn / 2 * step < reach; turn++) {
        const size_t gap = turn / 2 * step;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a hint, which need not be any object's.
        void *wanted = (void *)(turn % 2 ? middle + gap : middle - gap - size);
        void *got = mmap(wanted, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (got == wanted)
            return got;
        if (got != MAP_FAILED)
            munmap(got, size);
    }
    return NULL;
}

static size_t pages_spanned(const char *start, const char *end, size_t page)
{
    return ((uintptr_t)start % page + (size_t)(end - start) + page - 1) / page * page;
}

const char *replay_clone_pool(const struct replay_pool *pool, size_t copies, size_t count,
                              struct replay_clones *clones)
{
    struct operand operands[MOST_OPERANDS];
    const size_t operand_count = find_operands(pool, copies, operands);
    if (operand_count > MOST_OPERANDS)
        return "a site has too many references to be copied";
    const size_t page = (size_t)getpagesize();
    const size_t code_bytes = pages_spanned(pool->first, pool->end, page);
    const size_t cell_bytes = pages_spanned(pool->cells, pool->cells_end, page);
    char *block = replay_map_near(pool->first, count * (code_bytes + cell_bytes));
    if (!block)
        return "there is no room for its sites near the runtime";
    *clones =
        (struct replay_clones){block + (uintptr_t)pool->first % page - pool->first, code_bytes};

    for (size_t clone = 0; clone < count; clone++) {
        char *code = block + clone * code_bytes + (uintptr_t)pool->first % page;
        const char *cells =
            block + count * code_bytes + clone * cell_bytes + (uintptr_t)pool->cells % page;
        memcpy(code, pool->first, (size_t)(pool->end - pool->first));
        for (size_t copy = 0; copy < copies; copy++) {
            char *site = code + ((const char *)replay_site(pool, copies, copy) - pool->first);
            for (const struct operand *at = operands; at < operands + operand_count; at++) {
                uint32_t word = word_at(site + at->offset);
                if (!move_target(&word,
                                 (at->is_cell ? cells - pool->cells : 0) - (code - pool->first)))
                    return "its sites take more room than a call can span";
                memcpy(site + at->offset, &word, sizeof word);
            }
        }
    }
    __builtin___clear_cache(block, block + count * code_bytes);
    return mprotect(block, count * code_bytes, PROT_READ | PROT_EXEC) == 0
               ? NULL
               : "this system forbids making code for its sites";
}
