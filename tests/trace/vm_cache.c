/* A VM's direct-mapped cache, which hashes the sum of its two keys. Any change empties all of it,
 * and a free only the class's entries. */
#include <sendlab/blocks/slot.h>
#include <sendlab/blocks/versions.h>

SENDLAB_PARAMETER(KEEPS_FAILURES, 0, "Whether a failed lookup takes an entry", 0, 1);
SENDLAB_COUNTER(probes, "Probes");
SENDLAB_COUNTER(detached, "Classes and metaclasses detached");

enum { ENTRIES = 16 };

SENDLAB_SHARED struct owned_slot vm_cache[ENTRIES];

static inline struct owned_slot *entry_for(Class cls, uintptr_t key)
{
    return &vm_cache[(sendlab_class_key(cls) + key) % ENTRIES];
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    SENDLAB_COUNT(probes);
    return owned_slot_read(entry_for(cls, key), SENDLAB_LOAD(cls->word), key);
}

static void fill(Class cls, uintptr_t key, IMP imp)
{
    if (KEEPS_FAILURES || imp != SENDLAB_MISSING)
        owned_slot_write(entry_for(cls, key), version_assign(cls), (uint32_t)key, imp);
}

static void invalidate(Class cls, uintptr_t key)
{
    (void)cls, (void)key;
    for (size_t index = 0; index < ENTRIES && !sendlab_is_disposing(); index++)
        slot_clear(&vm_cache[index].slot);
}

static void detach(Class cls)
{
    SENDLAB_COUNT(detached);
    version_invalidate(cls, SENDLAB_ALL_KEYS);
}

SENDLAB_BACKEND(.summary = "a model of a VM's cache", .recorded_keys = true, .fill = fill,
                .invalidate = invalidate, .detach = detach, .static_bytes = sizeof vm_cache,
                .reach = SENDLAB_OWN_CLASS);
