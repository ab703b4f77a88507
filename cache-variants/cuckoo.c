/* cuckoo: each key has two homes and is always in one of them.
 *
 * A key that finds both full puts an occupant out, which goes to its own other home, and so on. If
 * that does not end soon, the table grows. So a probe examines at most 2 x WAYS slots, and has no
 * loop. Both hashes are in the key. With one way a large table is full at about half; with two, at
 * about nine tenths. A hit is three dependent loads, and an entry costs 21 bytes or more.
 *
 * Readers: entries move, so a probe confirms what it read (see <sendlab/blocks/slot.h>). One that
 * is between homes is missed. */
#include <sendlab/backend.h>

SENDLAB_PARAMETER(WAYS, 1, "Slots in each of a key's two homes", 1, 2, 4);

#define TABLE_WAYS WAYS
#include <sendlab/blocks/slot_table.h>

enum { CUCKOO_MOST_MOVES = SENDLAB_SHRUNK(128, 8) };

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t mask = SENDLAB_LOAD(cls->word);
    void *const table = SENDLAB_LOAD(cls->table);
    const IMP imp = set_read(slot_at(table, mask, key), key);
    return SENDLAB_LIKELY(imp) ? imp : set_read(slot_at(table, mask, key >> 32), key);
}

static inline struct table_entry table_put(Class cls, struct table_entry entry)
{
    const struct slot *left = NULL;
    for (uint32_t moves = 0; entry.key && moves < CUCKOO_MOST_MOVES; moves++) {
        struct slot *const first = slot_at(cls->table, cls->word, entry.key);
        struct slot *const second = slot_at(cls->table, cls->word, slot_second_hash(entry.key));
        const uint32_t in_first = slot_key(set_choose(first, entry.key));
        const uint32_t in_second = slot_key(set_choose(second, entry.key));
        const bool first_is_full = in_first && in_first != entry.key;
        const bool takes_second =
            in_second == entry.key || (first_is_full && (in_second == 0 || first == left));
        struct slot *const home = takes_second ? second : first;
        entry = slot_exchange(set_choose(home, entry.key), entry);
        left = home;
    }
    return entry;
}

SENDLAB_BACKEND(.summary = "a cache per class in which each key has two homes", SLOT_TABLE_HOOKS,
                .reach = SENDLAB_OWN_CLASS);
