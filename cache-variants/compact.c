/* compact: linear probing with 8-byte entries, so tables are half the size and a cache line holds
 * eight.
 *
 * objc4's precomputed caches get there with 32-bit offsets, since all their code is in one image. A
 * program's methods lie much further apart, so here an IMP is 8 bits that name a 16 MB window of
 * the address space and 24 that are an offset into it. A hit is three dependent loads, and then a
 * fourth from a small table that is always warm. An entry costs 11 to 21 bytes. Methods beyond the
 * first 255 windows are not cached.
 *
 * Readers: an entry is one word. A window is set before any entry names it, and never changes. */
#include <sendlab/blocks/growing_table.h>

enum { WINDOW_SHIFT = 24, WINDOWS = 256, ENTRY_BYTES = sizeof(uint64_t) };

/* What to add to a short IMP in each window. Window 0 is not used, so that 0 is no method. */
SENDLAB_SHARED uintptr_t sendlab_window_bias[WINDOWS];

/* An entry is a short IMP above a key. */
static inline IMP compact_imp(uint64_t entry)
{
    const uintptr_t shortened = entry >> 32;
    return (IMP)(shortened + SENDLAB_LOAD(sendlab_window_bias[entry >> (32 + WINDOW_SHIFT)]));
}

static inline uint64_t *compact_at(void *table, uintptr_t mask, uintptr_t offset)
{
    return (uint64_t *)((char *)table + (offset & mask));
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t mask = SENDLAB_LOAD(cls->word);
    void *const table = SENDLAB_LOAD(cls->table);
    for (uintptr_t offset = key;; offset += ENTRY_BYTES) {
        SENDLAB_STEP();
        const uint64_t entry = SENDLAB_LOAD(*compact_at(table, mask, offset));
        if (SENDLAB_LIKELY((uint32_t)entry == (uint32_t)key)) {
            const IMP imp = compact_imp(entry);
            SENDLAB_ASSUME(imp);
            return imp;
        }
        if (entry == 0 || offset - key == mask)
            return NULL;
    }
}

/* 0 if the method needs a new window and none is left. */
static uint64_t compact_shorten(IMP imp)
{
    static uintptr_t used = 1;
    const uintptr_t offset = (uintptr_t)imp % (1U << WINDOW_SHIFT);
    for (uintptr_t window = 1; window < WINDOWS; window++) {
        const uintptr_t shortened = window << WINDOW_SHIFT | offset;
        if (window == used)
            SENDLAB_STORE(sendlab_window_bias[used++], (uintptr_t)imp - shortened);
        if (sendlab_window_bias[window] + shortened == (uintptr_t)imp)
            return shortened;
    }
    return 0;
}

static uintptr_t compact_choose_key(uint32_t index, uint32_t packed)
{
    return table_scaled_key(index, packed, ENTRY_BYTES);
}

static inline struct table_layout table_layout(uint32_t capacity)
{
    const size_t bytes = (size_t)capacity * ENTRY_BYTES;
    return (struct table_layout){capacity, .alignment = 16, bytes, .mask = bytes - ENTRY_BYTES};
}

static inline struct table_entry table_entry_at(const void *table, uint32_t index)
{
    const uint64_t entry = ((const uint64_t *)table)[index];
    return (struct table_entry){(uint32_t)entry, compact_imp(entry)};
}

static inline struct table_entry table_put(Class cls, struct table_entry entry)
{
    for (uintptr_t offset = entry.key;; offset += ENTRY_BYTES) {
        uint64_t *const place = compact_at(cls->table, cls->word, offset);
        if (*place == 0 || (uint32_t)*place == entry.key) {
            SENDLAB_STORE(*place, compact_shorten(entry.imp) << 32 | entry.key);
            return (struct table_entry){0};
        }
    }
}

static void compact_fill(Class cls, uintptr_t key, IMP imp)
{
    if (compact_shorten(imp))
        table_fill(cls, key, imp);
}

static void compact_invalidate(Class cls, uintptr_t key)
{
    const bool outgrown = key != SENDLAB_ALL_KEYS && sendlab_probe(cls, key) &&
                          !compact_shorten(sendlab_find_method(cls, key)->imp);
    table_invalidate(cls, outgrown ? SENDLAB_ALL_KEYS : key);
}

SENDLAB_BACKEND(.summary = "a cache per class with 8-byte entries",
                .choose_key = compact_choose_key, .attach = table_attach, .fill = compact_fill,
                .invalidate = compact_invalidate, .detach = table_detach,
                .static_bytes = sizeof sendlab_window_bias, .reach = SENDLAB_OWN_CLASS);
