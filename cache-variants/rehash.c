/* rehash: objc4's cache, but a table that grows keeps its entries, as CPython's newer cache does.
 *
 * objc4 discards them, betting that old entries are dead, and so may need several passes over a
 * working set to get warm. Keeping them costs a copy at each growth, and the room that the dead
 * ones take. Nothing else differs from `hash-c`, so the two measure that bet alone.
 *
 * Readers: the new table is filled before it is published. */
#define DEFAULT_GROWTH REHASH
#include <sendlab/blocks/objc4_cache.h>

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return class_cache_probe(cls, key);
}

SENDLAB_BACKEND(.summary = "objc4's cache, keeping its entries when it grows", OBJC4_CACHE_HOOKS);
