/* global-two-level: V8's stub cache. Two direct-mapped tables, with different hashes, serve all
 * classes. A fill goes to the first, and what it evicts retires to the second.
 *
 * So two hot pairs that collide both stay cached, which is what `global-direct` cannot do. A hit
 * never writes, so nothing is promoted. A hit in the first table is three dependent loads, and
 * memory is fixed at 24 bytes an entry.
 *
 * Readers: entries are reused, so a probe confirms what it read (see <sendlab/blocks/slot.h>). */
#include <sendlab/blocks/keys.h>
#include <sendlab/blocks/slot.h>
#include <sendlab/blocks/versions.h>

SENDLAB_PARAMETER(ENTRIES, SENDLAB_SHRUNK(2048, 4), "Entries in the first table", 256, 1024, 2048,
                  4096, 16384);
SENDLAB_PARAMETER(SECOND_ENTRIES, SENDLAB_SHRUNK(512, 4), "Entries in the second", 128, 512, 2048);

struct stub_cache {
    struct owned_slot first[ENTRIES];
    struct owned_slot second[SECOND_ENTRIES];
};

SENDLAB_SHARED struct stub_cache sendlab_stub_cache;

static uintptr_t stub_choose_key(uint32_t index, uint32_t packed)
{
    return slot_widen_key((uint32_t)keys_choose(index, packed));
}

static inline struct owned_slot *stub_first(uintptr_t version, uintptr_t key)
{
    return &sendlab_stub_cache.first[(version ^ key) % ENTRIES];
}

static inline struct owned_slot *stub_second(uintptr_t version, uintptr_t key)
{
    return &sendlab_stub_cache.second[((version ^ key) >> 32) % SECOND_ENTRIES];
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t version = SENDLAB_LOAD(cls->word);
    const IMP imp = owned_slot_read(stub_first(version, key), version, key);
    return SENDLAB_LIKELY(imp) ? imp : owned_slot_read(stub_second(version, key), version, key);
}

static void stub_fill(Class cls, uintptr_t key, IMP imp)
{
    if (sendlab_probe(cls, key))
        return;
    const uintptr_t version = version_assign(cls);
    struct owned_slot *const entry = stub_first(version, key);
    const uint32_t evicted = slot_key(&entry->slot);
    if (evicted)
        owned_slot_write(stub_second(entry->owner, slot_widen_key(evicted)), entry->owner, evicted,
                         entry->slot.imp);
    owned_slot_write(entry, version, (uint32_t)key, imp);
}

SENDLAB_BACKEND(.summary = "V8's two global tables: the second catches what the first evicts",
                .choose_key = stub_choose_key, .fill = stub_fill, .invalidate = version_invalidate,
                .static_bytes = sizeof sendlab_stub_cache, .reach = SENDLAB_OWN_CLASS);
