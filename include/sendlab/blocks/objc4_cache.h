/* objc4's x86-64 policy for <sendlab/blocks/class_cache.h>: when a table grows, and what becomes of
 * its entries. Define DEFAULT_GROWTH first to change that default.
 *
 * objc4 keeps its end marker in the last bucket and counts it against the load, so 4 buckets hold 2
 * entries, and 8 hold 5. Ours lies after the last bucket, and is counted all the same. */
#ifndef SENDLAB_BLOCKS_OBJC4_CACHE_H
#define SENDLAB_BLOCKS_OBJC4_CACHE_H

#ifndef DEFAULT_KEYS
#define DEFAULT_KEYS PACKED
#endif
#ifndef DEFAULT_GROWTH
#define DEFAULT_GROWTH DISCARD
#endif
#include <sendlab/blocks/class_cache.h>

enum { DISCARD, REHASH };

SENDLAB_PARAMETER(FIRST_SLOTS, SENDLAB_SHRUNK(4, 2), "Buckets at first", 2, 4, 8, 16, 32);
SENDLAB_PARAMETER(LOAD_PERCENT, 75, "Load at which a table grows", 25, 50, 75, 90);
SENDLAB_PARAMETER(GROWTH, DEFAULT_GROWTH, "What growth does with the entries", DISCARD, REHASH);

_Static_assert(FIRST_SLOTS >= 2 && !(FIRST_SLOTS & (FIRST_SLOTS - 1)),
               "FIRST_SLOTS is a power of two from 2");

enum { OBJC4_MOST_SLOTS = SENDLAB_SHRUNK(65536, 16), OBJC4_END_MARKERS = 1 };

static inline bool objc4_cache_is_full(Class cls)
{
    const uint64_t wanted = (uint64_t)class_cache_count(cls) + 1 + OBJC4_END_MARKERS;
    const uint64_t capacity = class_cache_capacity(cls);
    return wanted > capacity || wanted * 100 > capacity * LOAD_PERCENT;
}

static inline void objc4_cache_fill(Class cls, uintptr_t key, IMP imp)
{
    if (class_cache_reopen(cls, key))
        return;
    if (objc4_cache_is_full(cls)) {
        const uint32_t capacity = class_cache_capacity(cls);
        if (capacity >= OBJC4_MOST_SLOTS && sendlab_may_discard())
            class_cache_replace(cls, capacity, false);
        else
            class_cache_replace(cls, capacity ? 2 * capacity : FIRST_SLOTS, (int)GROWTH == REHASH);
    }
    class_cache_insert(cls, key, imp);
}

#define OBJC4_CACHE_HOOKS                                                                          \
    .choose_key = class_cache_choose_key, .attach = class_cache_attach, .fill = objc4_cache_fill,  \
    .invalidate = class_cache_empty, .detach = class_cache_detach, .probes_ancestors = true,       \
    .reach = SENDLAB_OWN_CLASS, .bucket = class_cache_bucket

#endif
