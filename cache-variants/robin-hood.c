/* robin-hood: linear probing in which a new key takes the slot of one that is nearer to its home.
 *
 * The mean search is as long as under plain linear probing, but the longest is as short as it can
 * be. Each run of slots stays sorted by home, which also lets a miss stop at the first key that is
 * nearer to home than it would be. The price is that early keys, which are often the hot ones, lose
 * their homes. A hit at home is three dependent loads, and an entry costs 21 to 43 bytes.
 *
 * Readers: entries move, so a probe confirms what it read (see <sendlab/blocks/slot.h>). */
#include <sendlab/blocks/slot_table.h>

/* In bytes, from the home of `key` on to `offset`. */
static inline uintptr_t robin_hood_distance(uint32_t key, uintptr_t offset, uintptr_t mask)
{
    return (offset - (key & mask)) & mask;
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t mask = SENDLAB_LOAD(cls->word);
    void *const table = SENDLAB_LOAD(cls->table);
    for (uintptr_t distance = 0;; distance += SET_BYTES) {
        SENDLAB_STEP();
        struct slot *const slot = slot_at(table, mask, key + distance);
        const uint64_t word = SENDLAB_LOAD(slot->word);
        const uint32_t held = (uint32_t)word;
        if (SENDLAB_LIKELY(held == (uint32_t)key))
            return slot_confirm(slot, word);
        if (held == 0 || robin_hood_distance(held, key + distance, mask) < distance)
            return NULL;
    }
}

static inline struct table_entry table_put(Class cls, struct table_entry entry)
{
    const uintptr_t mask = cls->word;
    for (uintptr_t offset = entry.key; entry.key; offset += SET_BYTES) {
        struct slot *const slot = slot_at(cls->table, mask, offset);
        const uint32_t held = slot_key(slot);
        if (held == 0 || held == entry.key ||
            robin_hood_distance(held, offset, mask) < robin_hood_distance(entry.key, offset, mask))
            entry = slot_exchange(slot, entry);
    }
    return entry;
}

SENDLAB_BACKEND(.summary = "a cache per class whose far keys displace near ones", SLOT_TABLE_HOOKS,
                .reach = SENDLAB_OWN_CLASS);
