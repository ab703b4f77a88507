/* perfect: each class has a hash function of its own under which none of its keys collide.
 *
 * objc4's precomputed caches search for one shift and mask for each class, ahead of time. One such
 * function needs room that is quadratic in the keys, so this is hash and displace: keys with the
 * same home are a bucket, and each bucket has a seed that scatters it into free slots. A collision
 * finds that bucket a new seed. Buckets scatter only within a page, so their members can be found
 * again without a list.
 *
 * Every probe examines exactly one slot, so its branch is always predicted. It pays with a fourth
 * dependent load and a multiplication. An entry costs 24 to 48 bytes.
 *
 * Readers: entries move, so a probe confirms what it read (see <sendlab/blocks/slot.h>). Any seed
 * leads to a slot within the mask, so a stale one can only miss. */
#define DEFAULT_HASH FIBONACCI
#define TABLE_EXTRA_BYTES sizeof(uint16_t)
#include <sendlab/blocks/slot_table.h>

enum {
    PERFECT_PAGE_MASK = (SENDLAB_SHRUNK(256, 16) - 1) * SET_BYTES,
    PERFECT_SEEDS = SENDLAB_SHRUNK(4096, 32),
    PERFECT_MOST_MEMBERS = 16,
};

struct perfect_bucket {
    uint32_t count;
    struct table_entry members[PERFECT_MOST_MEMBERS];
};

static inline uint16_t *perfect_seed(void *table, uintptr_t mask, uintptr_t key)
{
    return (uint16_t *)((char *)table + mask + SET_BYTES) + (key & mask) / SET_BYTES;
}

/* Seed 0 leaves a key at home. */
static inline struct slot *perfect_slot(void *table, uintptr_t mask, uintptr_t key, uint16_t seed)
{
    return slot_at(table, mask, key ^ ((key >> 32) * seed >> 16 & PERFECT_PAGE_MASK));
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t mask = SENDLAB_LOAD(cls->word);
    void *const table = SENDLAB_LOAD(cls->table);
    const uint16_t seed = SENDLAB_LOAD(*perfect_seed(table, mask, key));
    return slot_read(perfect_slot(table, mask, key, seed), key);
}

static struct slot *perfect_place(Class cls, uint32_t key, uint16_t seed)
{
    return perfect_slot(cls->table, cls->word, slot_widen_key(key), seed);
}

static bool perfect_holds_member(Class cls, const struct slot *slot, uint32_t key)
{
    return slot_key(slot) && ((slot_key(slot) ^ key) & cls->word) == 0;
}

/* Adds the entries that share the first member's home. False if they are too many. */
static bool perfect_gather(Class cls, struct perfect_bucket *bucket)
{
    const uint32_t key = bucket->members[0].key;
    for (uintptr_t offset = 0; offset <= (cls->word & PERFECT_PAGE_MASK); offset += SET_BYTES) {
        const struct slot *const slot = slot_at(cls->table, cls->word, key ^ offset);
        if (!perfect_holds_member(cls, slot, key))
            continue;
        if (bucket->count == PERFECT_MOST_MEMBERS)
            return false;
        bucket->members[bucket->count++] = slot_entry(slot);
    }
    return true;
}

static bool perfect_fits(Class cls, const struct perfect_bucket *bucket, uint16_t seed)
{
    const struct slot *chosen[PERFECT_MOST_MEMBERS];
    for (uint32_t i = 0; i < bucket->count; i++) {
        chosen[i] = perfect_place(cls, bucket->members[i].key, seed);
        if (slot_key(chosen[i]) && !perfect_holds_member(cls, chosen[i], bucket->members[i].key))
            return false;
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if (chosen[earlier] == chosen[i])
                return false;
    }
    return true;
}

static inline struct table_entry table_put(Class cls, struct table_entry entry)
{
    uint16_t *const current = perfect_seed(cls->table, cls->word, entry.key);
    struct slot *const slot = perfect_place(cls, entry.key, *current);
    if (slot_key(slot) == 0 || slot_key(slot) == entry.key)
        return slot_exchange(slot, entry);

    struct perfect_bucket bucket = {1, {entry}};
    if (!perfect_gather(cls, &bucket))
        return entry;
    uint16_t seed = 0;
    while (!perfect_fits(cls, &bucket, seed))
        if (++seed == PERFECT_SEEDS)
            return entry;

    for (uint32_t i = 1; i < bucket.count; i++)
        slot_clear(perfect_place(cls, bucket.members[i].key, *current));
    for (uint32_t i = 0; i < bucket.count; i++)
        slot_exchange(perfect_place(cls, bucket.members[i].key, seed), bucket.members[i]);
    SENDLAB_STORE(*current, seed);
    return (struct table_entry){0};
}

SENDLAB_BACKEND(.summary = "a perfect hash per class: always one slot", SLOT_TABLE_HOOKS,
                .reach = SENDLAB_OWN_CLASS);
