/* The life of a table for each class, whatever its layout and its way of probing: it doubles when
 * it passes a load, a swizzle rewrites one entry, and any wider change empties it. A back end
 * defines the four functions declared here and names GROWING_TABLE_HOOKS. It may first define
 * DEFAULT_FIRST_SLOTS, DEFAULT_LOAD_PERCENT, or TABLE_MOST_SLOTS.
 *
 * The class's `table` is the slots and its `word` a mask. Unused classes share a table of zeros.
 *
 * Readers: a class's mask never shrinks, is stored after its table and loaded before it, so it
 * always fits. It may be an older table's, though, and then cover slots that are all full: a probe
 * must not count on meeting an empty one. */
#ifndef SENDLAB_BLOCKS_GROWING_TABLE_H
#define SENDLAB_BLOCKS_GROWING_TABLE_H

#include <sendlab/blocks/keys.h>

#ifndef DEFAULT_FIRST_SLOTS
#define DEFAULT_FIRST_SLOTS 4
#endif
#ifndef DEFAULT_LOAD_PERCENT
#define DEFAULT_LOAD_PERCENT 75
#endif
#ifndef TABLE_MOST_SLOTS
#define TABLE_MOST_SLOTS UINT32_MAX
#endif

enum { DISCARD, REHASH };

SENDLAB_PARAMETER(FIRST_SLOTS, SENDLAB_SHRUNK(DEFAULT_FIRST_SLOTS, 2), "Slots at first", 2, 4, 8,
                  16, 32);
SENDLAB_PARAMETER(LOAD_PERCENT, DEFAULT_LOAD_PERCENT, "Load at which a table grows", 25, 50, 75,
                  90);
SENDLAB_PARAMETER(GROWTH, REHASH, "What growth does with the entries", DISCARD, REHASH);

_Static_assert(FIRST_SLOTS >= 2 && !(FIRST_SLOTS & (FIRST_SLOTS - 1)),
               "FIRST_SLOTS is a power of two from 2");
_Static_assert(LOAD_PERCENT >= 1 && LOAD_PERCENT <= 100, "LOAD_PERCENT is from 1 to 100");

struct table_entry {
    uint32_t key; /* The low half of the selector's key; 0 for no entry. */
    IMP imp;
};

struct table_layout {
    uint32_t capacity;
    uint32_t alignment;
    size_t bytes;
    uintptr_t mask;
};

static inline IMP sendlab_probe(Class cls, uintptr_t key);
/* For a table of at least `capacity` slots, a power of two. */
static inline struct table_layout table_layout(uint32_t capacity);
static inline struct table_entry table_entry_at(const void *table, uint32_t index);
/* Sets or adds an entry. Returns one that is left without a slot, if the table must grow. */
static inline struct table_entry table_put(Class cls, struct table_entry entry);

/* Starts the table's block, and is the class's sendlab_class_data. */
struct table_header {
    uint64_t fills;
    uint32_t capacity;
};

/* Rotated, so that `key & mask` is the byte offset of a unit and the key is still unique. */
static inline uint32_t table_scaled_key(uint32_t index, uint32_t packed, uint32_t unit_bytes)
{
    const uint64_t scaled = keys_choose(index, packed) * unit_bytes;
    return (uint32_t)(scaled | scaled >> 32);
}

static inline struct table_header *table_header(Class cls)
{
    return *sendlab_class_data(cls);
}

static inline void table_attach(Class cls)
{
    static _Alignas(64) uint64_t zeros[32];
    cls->table = zeros;
}

static inline void table_detach(Class cls)
{
    sendlab_retire_from(cls, table_header(cls));
}

static inline void table_publish_empty(Class cls, uint32_t capacity)
{
    const struct table_layout layout = table_layout(capacity);
    struct table_header *const header = sendlab_allocate(layout.alignment + layout.bytes);
    header->capacity = layout.capacity;
    table_detach(cls);
    *sendlab_class_data(cls) = header;
    void *const table = (char *)header + layout.alignment - (uintptr_t)header % layout.alignment;
    SENDLAB_STORE(cls->table, table);
    SENDLAB_STORE(cls->word, layout.mask);
}

static inline void table_grow(Class cls)
{
    const void *const old = cls->table;
    const uint32_t old_capacity = table_header(cls)->capacity;
    table_publish_empty(cls, 2 * old_capacity);
    sendlab_note_growth();
    for (uint32_t index = 0; (int)GROWTH == REHASH && index < old_capacity; index++) {
        const struct table_entry entry = table_entry_at(old, index);
        if (entry.key && !table_put(cls, entry).key)
            table_header(cls)->fills++;
    }
}

static inline void table_fill(Class cls, uintptr_t key, IMP imp)
{
    if (sendlab_probe(cls, key))
        return;
    const struct table_header *const header = table_header(cls);
    if (!header)
        table_publish_empty(cls, FIRST_SLOTS);
    else if (header->capacity < TABLE_MOST_SLOTS &&
             (header->fills + 1) * 100 > (uint64_t)header->capacity * LOAD_PERCENT)
        table_grow(cls);
    struct table_entry homeless = table_put(cls, (struct table_entry){(uint32_t)key, imp});
    for (; homeless.key; homeless = table_put(cls, homeless))
        table_grow(cls);
    table_header(cls)->fills++;
}

static inline void table_invalidate(Class cls, uintptr_t key)
{
    const struct table_header *const header = table_header(cls);
    if (!header || !header->fills)
        return;
    if (key == SENDLAB_ALL_KEYS) {
        table_publish_empty(cls, header->capacity);
        sendlab_note_flush();
    } else if (sendlab_probe(cls, key)) {
        table_put(cls, (struct table_entry){(uint32_t)key, sendlab_find_method(cls, key)->imp});
    }
}

#define GROWING_TABLE_HOOKS                                                                        \
    .attach = table_attach, .fill = table_fill, .invalidate = table_invalidate,                    \
    .detach = table_detach

#endif
