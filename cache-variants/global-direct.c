/* global-direct: one direct-mapped cache for all classes, as in Smalltalk-80, with the version tags
 * and the size of CPython's.
 *
 * A class and a selector have one entry that they may use, and a fill overwrites it. Memory is
 * fixed at 24 bytes an entry, classes own none, and a change is one store. The price is that two
 * hot pairs with the same entry evict each other for ever, however empty the rest may be. A hit is
 * three dependent loads.
 *
 * Readers: entries are reused, so a probe confirms what it read (see <sendlab/blocks/slot.h>). */
#include <sendlab/blocks/keys.h>
#include <sendlab/blocks/slot.h>
#include <sendlab/blocks/versions.h>

SENDLAB_PARAMETER(ENTRIES, SENDLAB_SHRUNK(4096, 8), "Entries in the cache", 256, 1024, 4096, 16384,
                  65536);

SENDLAB_SHARED struct owned_slot sendlab_global_cache[ENTRIES];

static inline struct owned_slot *global_entry(uintptr_t version, uintptr_t key)
{
    return &sendlab_global_cache[(version ^ key) % ENTRIES];
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t version = SENDLAB_LOAD(cls->word);
    return owned_slot_read(global_entry(version, key), version, key);
}

static void global_fill(Class cls, uintptr_t key, IMP imp)
{
    const uintptr_t version = version_assign(cls);
    owned_slot_write(global_entry(version, key), version, (uint32_t)key, imp);
}

SENDLAB_BACKEND(.summary = "one direct-mapped cache for all classes, with version tags",
                .choose_key = keys_choose, .fill = global_fill, .invalidate = version_invalidate,
                .static_bytes = sizeof sendlab_global_cache, .reach = SENDLAB_OWN_CLASS);
