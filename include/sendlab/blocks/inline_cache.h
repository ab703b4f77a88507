/* A cache at each call site, with one in the class for the sends that no cell answers. A change
 * patches both in place. A back end defines its cell, sendlab_probe_cell and the two functions
 * declared here, and names INLINE_CACHE_HOOKS. It may first define CLASS_FIRST_SLOTS and
 * CLASS_LOAD_PERCENT, both or neither. */
#ifndef SENDLAB_BLOCKS_INLINE_CACHE_H
#define SENDLAB_BLOCKS_INLINE_CACHE_H

#include <sendlab/blocks/class_cache.h>
#include <sendlab/blocks/site_cache.h>

#ifndef CLASS_FIRST_SLOTS
#define CLASS_FIRST_SLOTS SENDLAB_SHRUNK(8, 2)
#define CLASS_LOAD_PERCENT 50
#endif

static void cell_fill(void *site, Class cls, SEL selector, IMP imp);
/* Returns whether the cell still has an entry for the class. */
static bool cell_invalidate(void *site, Class cls, uintptr_t key);

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return class_cache_probe(cls, key);
}

static inline void inline_cache_fill(Class cls, uintptr_t key, IMP imp)
{
    class_cache_add(cls, key, imp, CLASS_FIRST_SLOTS, CLASS_LOAD_PERCENT);
}

/* Follows a change to one key, and leaves any wider change to the caller. */
static inline void inline_cache_patch(struct site_entry *entry, Class cls, uintptr_t key)
{
    if (key != SENDLAB_ALL_KEYS && site_entry_is_affected(entry, cls, key))
        SENDLAB_STORE(entry->imp, sendlab_find_method(cls, key)->imp);
}

static inline void inline_cache_invalidate(Class cls, uintptr_t key)
{
    site_dependents_invalidate(cls, key, cell_invalidate);
    class_cache_patch(cls, key);
}

static inline void inline_cache_detach(Class cls)
{
    site_dependents_detach(cls);
    class_cache_detach(cls);
}

#define INLINE_CACHE_HOOKS                                                                         \
    .choose_key = class_cache_choose_key, .attach = class_cache_attach, .fill = inline_cache_fill, \
    .fill_cell = cell_fill, .invalidate = inline_cache_invalidate, .detach = inline_cache_detach,  \
    .reach = SENDLAB_OWN_CLASS, .bucket = class_cache_bucket

#endif
