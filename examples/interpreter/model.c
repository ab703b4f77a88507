/* The cache of interpreter.c, as a back end. On that interpreter's log, it misses exactly as often
 * as the interpreter does with as many entries.
 *
 *     sendlab sweep ./model.c --vary ENTRIES --workloads zoo.trace --out results/zoo
 *
 * Readers: entries are reused, so a probe confirms what it read (see <sendlab/blocks/slot.h>). */
#include <sendlab/blocks/slot.h>

SENDLAB_PARAMETER(ENTRIES, 8, "Entries in the cache", 4, 8, 16);

SENDLAB_SHARED struct owned_slot model_cache[ENTRIES];

/* The interpreter's own hash, of its own keys. */
static inline struct owned_slot *entry_for(Class cls, uintptr_t key)
{
    return &model_cache[(sendlab_class_key(cls) * 5 ^ key) % ENTRIES];
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return owned_slot_read(entry_for(cls, key), (uintptr_t)cls, key);
}

/* The interpreter does not cache a failed lookup. */
static void fill(Class cls, uintptr_t key, IMP imp)
{
    if (imp != SENDLAB_MISSING)
        owned_slot_write(entry_for(cls, key), (uintptr_t)cls, (uint32_t)key, imp);
}

/* A `change` comes here for the class and each one below it, and a `free` with every key. */
static void invalidate(Class cls, uintptr_t key)
{
    for (struct owned_slot *entry = model_cache; entry < model_cache + ENTRIES; entry++)
        if (entry->owner == (uintptr_t)cls &&
            (key == SENDLAB_ALL_KEYS || slot_key(&entry->slot) == (uint32_t)key))
            slot_clear(&entry->slot);
}

SENDLAB_BACKEND(.summary = "the example interpreter's global cache", .recorded_keys = true,
                .fill = fill, .invalidate = invalidate, .static_bytes = sizeof model_cache,
                .reach = SENDLAB_OWN_CLASS);
