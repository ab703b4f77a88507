/* hybrid: our own design, which takes from each of the others what wins on the traces.
 *
 * From pic, one entry in the call site's cell, where a site has one; further entries bought
 * nothing. From hash, a cache in the class, for every other send; but keys are dense, and a table
 * keeps its entries as it grows. From vtable, changes that patch an entry in place. A class whose
 * siblings were all sent the same selectors starts with those. A hit in the cell is two compares
 * and a load, and one in the class three dependent loads. A site costs 24 bytes and 8 in its
 * class's list, and an entry 32 to 64.
 *
 * Readers: see <sendlab/blocks/site_cache.h> and <sendlab/blocks/class_cache.h>. */
#include <sendlab/blocks/class_cache.h>
#include <sendlab/blocks/siblings.h>
#include <sendlab/blocks/site_cache.h>

SENDLAB_PARAMETER(FIRST_SLOTS, SENDLAB_SHRUNK(8, 2), "Buckets at first", 2, 4, 8, 16, 32);
SENDLAB_PARAMETER(LOAD_PERCENT, 50, "Load at which a table grows", 12, 25, 50, 75);

#define SENDLAB_CELL struct site_entry

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return class_cache_probe(cls, key);
}

static inline IMP sendlab_probe_cell(struct site_entry *cell, Class cls, SEL selector)
{
    if (site_entry_matches(cell, cls, selector))
        return site_entry_imp(cell);
    /* An empty cell must miss, or it would never be filled. */
    return SENDLAB_LIKELY(SENDLAB_LOAD(cell->cls)) ? class_cache_probe(cls, selector->key) : NULL;
}

static void hybrid_fill(Class cls, uintptr_t key, IMP imp)
{
    siblings_fill(cls, key, imp, FIRST_SLOTS, LOAD_PERCENT);
}

static void hybrid_fill_cell(void *site, Class cls, SEL selector, IMP imp)
{
    struct site_entry *const cell = site;
    const bool was_dependent = cell->cls == cls;
    if (!site_entry_open(cell, cls, selector, imp))
        hybrid_fill(cls, selector->key, imp);
    else if (!was_dependent)
        site_dependents_add(cls, cell);
}

/* A cell stays open while its method exists, since a closed one might never miss again. */
static bool hybrid_patch_cell(void *site, Class cls, uintptr_t key)
{
    struct site_entry *const cell = site;
    if (!site_entry_is_affected(cell, cls, key))
        return true;
    Method method = sendlab_find_method(cls, cell->selector->key);
    if (method)
        SENDLAB_STORE(cell->imp, method->imp);
    else
        site_entry_close(cell);
    return method != NULL;
}

static void hybrid_invalidate(Class cls, uintptr_t key)
{
    site_dependents_invalidate(cls, key, hybrid_patch_cell);
    class_cache_patch(cls, key);
}

static bool hybrid_close_cell(void *site, Class cls, uintptr_t key)
{
    (void)cls;
    (void)key;
    site_entry_close(site);
    return false;
}

static void hybrid_detach(Class cls)
{
    site_dependents_invalidate(cls, SENDLAB_ALL_KEYS, hybrid_close_cell);
    site_dependents_detach(cls);
    siblings_forget(cls);
    class_cache_detach(cls);
}

SENDLAB_BACKEND(.summary = "one entry at the site, then a class cache that is patched in place",
                .choose_key = class_cache_choose_key, .attach = class_cache_attach,
                .fill = hybrid_fill, .fill_cell = hybrid_fill_cell, .invalidate = hybrid_invalidate,
                .detach = hybrid_detach, .every_path = true, .reach = SENDLAB_OWN_CLASS,
                .bucket = class_cache_bucket);
