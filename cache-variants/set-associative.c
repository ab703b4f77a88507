/* set-associative: a processor's cache, for each class. A key belongs to one set of WAYS slots, and
 * a full set evicts.
 *
 * A probe reads one cache line and has no loop, and a class's memory has a ceiling. The price is
 * conflict misses. The victim is the oldest entry, because recency would cost each hit a store.
 * Evicting fills count towards the load like any others, so a table that thrashes grows, up to
 * MOST_SLOTS. A hit is three dependent loads.
 *
 * Readers: slots are reused, so a probe confirms what it read (see <sendlab/blocks/slot.h>). */
#include <sendlab/backend.h>

SENDLAB_PARAMETER(WAYS, SENDLAB_SHRUNK(4, 2), "Slots in a set", 1, 2, 4, 8);
SENDLAB_PARAMETER(MOST_SLOTS, SENDLAB_SHRUNK(1024, 8), "Slots at most", 16, 64, 256, 1024, 4096);

#define TABLE_WAYS WAYS
#define TABLE_MOST_SLOTS MOST_SLOTS
#include <sendlab/blocks/slot_table.h>

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t mask = SENDLAB_LOAD(cls->word);
    return set_read(slot_at(SENDLAB_LOAD(cls->table), mask, key), key);
}

static inline struct table_entry table_put(Class cls, struct table_entry entry)
{
    struct slot *const set = slot_at(cls->table, cls->word, entry.key);
    slot_write(set_choose(set, entry.key), entry.key, entry.imp);
    return (struct table_entry){0};
}

SENDLAB_BACKEND(.summary = "a bounded cache per class, whose full sets evict", SLOT_TABLE_HOOKS,
                .reach = SENDLAB_OWN_CLASS);
