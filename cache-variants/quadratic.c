/* quadratic: open addressing in which the nth step of a search is n slots long.
 *
 * Under linear probing, keys with different homes queue in one run of full slots, and long runs
 * grow fastest. Here they part at once. The offsets 0, 1, 3, 6, ... are the triangular numbers,
 * which visit every slot of a table whose size is a power of two. A hit at home is three dependent
 * loads; a long search touches a new cache line at each step. An entry costs 21 to 43 bytes.
 *
 * Readers: a key is written once, after its IMP. */
#include <sendlab/blocks/slot_table.h>

/* The slot that holds `key`, or else the empty one where it belongs. `held` says which. */
static inline struct slot *quadratic_search(Class cls, uint32_t key, uint32_t *held)
{
    const uintptr_t mask = SENDLAB_LOAD(cls->word);
    void *const table = SENDLAB_LOAD(cls->table);
    uintptr_t offset = key;
    for (uintptr_t stride = SET_BYTES;; offset += stride, stride += SET_BYTES) {
        SENDLAB_STEP();
        struct slot *const slot = slot_at(table, mask, offset);
        *held = (uint32_t)SENDLAB_LOAD(slot->word);
        if (SENDLAB_LIKELY(*held == key) || *held == 0 || stride > mask)
            return slot;
    }
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    uint32_t held = 0;
    struct slot *const slot = quadratic_search(cls, (uint32_t)key, &held);
    return held == (uint32_t)key ? slot_lasting_imp(slot) : NULL;
}

static inline struct table_entry table_put(Class cls, struct table_entry entry)
{
    uint32_t held = 0;
    return slot_exchange(quadratic_search(cls, entry.key, &held), entry);
}

SENDLAB_BACKEND(.summary = "a cache per class, probed at triangular offsets", SLOT_TABLE_HOOKS,
                .reach = SENDLAB_OWN_CLASS);
