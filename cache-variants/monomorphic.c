/* monomorphic: an inline cache of one entry, as in HotSpot. A site remembers the first class that
 * it sees. At the second it forgets that and turns megamorphic for good, using a cache in the
 * class.
 *
 * Most sites only ever see one class, and for them a hit needs no load that depends on it. The rest
 * pay a guard that always fails and then a hash probe, but never take the lock to rebind. A site
 * costs 32 bytes, and 8 more in its class's list.
 *
 * Readers: the entry is bound for good (see <sendlab/blocks/site_cache.h>). */
#include <sendlab/blocks/keys.h>

SENDLAB_PARAMETER(FIRST_SLOTS, SENDLAB_SHRUNK(8, 2), "Buckets at first in a class's cache", 2, 4, 8,
                  16, 32);
SENDLAB_PARAMETER(LOAD_PERCENT, 50, "Load at which that grows", 25, 50, 75, 90);

_Static_assert(FIRST_SLOTS >= 2 && !(FIRST_SLOTS & (FIRST_SLOTS - 1)),
               "FIRST_SLOTS is a power of two from 2");

#define CLASS_FIRST_SLOTS FIRST_SLOTS
#define CLASS_LOAD_PERCENT LOAD_PERCENT
#include <sendlab/blocks/inline_cache.h>

struct monomorphic_cell {
    struct site_entry entry;
    bool megamorphic;
} __attribute__((aligned(32)));
#define SENDLAB_CELL struct monomorphic_cell

static inline IMP sendlab_probe_cell(struct monomorphic_cell *cell, Class cls, SEL selector)
{
    if (SENDLAB_LIKELY(site_entry_matches(&cell->entry, cls, selector)))
        return site_entry_imp(&cell->entry);
    return SENDLAB_LOAD(cell->megamorphic) ? class_cache_probe(cls, selector->key) : NULL;
}

static void cell_fill(void *site, Class cls, SEL selector, IMP imp)
{
    struct monomorphic_cell *const cell = site;
    const bool was_dependent = cell->entry.cls == cls;
    if (!cell->megamorphic && site_entry_open(&cell->entry, cls, selector, imp)) {
        if (!was_dependent)
            site_dependents_add(cls, cell);
        return;
    }
    SENDLAB_STORE(cell->entry.cls, Nil);
    SENDLAB_STORE(cell->megamorphic, true);
    inline_cache_fill(cls, selector->key, imp);
}

static bool cell_invalidate(void *site, Class cls, uintptr_t key)
{
    struct site_entry *const entry = &((struct monomorphic_cell *)site)->entry;
    inline_cache_patch(entry, cls, key);
    if (key == SENDLAB_ALL_KEYS && entry->cls == cls)
        site_entry_close(entry);
    return entry->cls == cls;
}

SENDLAB_BACKEND(.summary = "one class at each call site, and then megamorphic", INLINE_CACHE_HOOKS);
