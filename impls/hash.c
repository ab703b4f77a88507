/* hash: an open-addressing cache for each class, with the policy of Apple's objc4 on x86-64. It
 * follows that design; it is not that code.
 *
 * A key is the address that the selector's name would have among packed strings. A table starts
 * with 4 buckets and is full at three quarters. It then doubles and discards its entries, betting
 * that old ones are dead, up to 65,536 buckets. Any change flushes the class and its descendants.
 * A hit is three dependent loads, and an entry costs 21 to 43 bytes once the table has refilled.
 *
 * objc4 frees a flushed table by stopping other threads. This runtime does not, so once threads
 * have made enough garbage, a flush closes each bucket where it is and tables grow without limit.
 *
 * Readers: see <sendlab/blocks/class_cache.h>. */
#define DEFAULT_KEYS PACKED
#include <sendlab/blocks/class_cache.h>

enum { DISCARD, REHASH };

SENDLAB_PARAMETER(FIRST_SLOTS, SENDLAB_SHRUNK(4, 2), "Buckets at first", 2, 4, 8, 16, 32);
SENDLAB_PARAMETER(LOAD_PERCENT, 75, "Load at which a table grows", 25, 50, 75, 90);
SENDLAB_PARAMETER(GROWTH, DISCARD, "What growth does with the entries", DISCARD, REHASH);

_Static_assert(FIRST_SLOTS >= 2 && !(FIRST_SLOTS & (FIRST_SLOTS - 1)),
               "FIRST_SLOTS is a power of two from 2");

enum { HASH_MOST_SLOTS = SENDLAB_SHRUNK(65536, 16) };

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return class_cache_probe(cls, key);
}

static void hash_fill(Class cls, uintptr_t key, IMP imp)
{
    if (class_cache_reopen(cls, key))
        return;
    if (class_cache_is_full(cls, LOAD_PERCENT)) {
        const uint32_t capacity = class_cache_capacity(cls);
        if (capacity >= HASH_MOST_SLOTS && sendlab_may_discard())
            class_cache_replace(cls, capacity, false);
        else
            class_cache_replace(cls, capacity ? 2 * capacity : FIRST_SLOTS, (int)GROWTH == REHASH);
    }
    class_cache_insert(cls, key, imp);
}

#define HASH_HOOKS                                                                                 \
    .choose_key = class_cache_choose_key, .attach = class_cache_attach, .fill = hash_fill,         \
    .invalidate = class_cache_empty, .detach = class_cache_detach, .probes_ancestors = true,       \
    .reach = SENDLAB_OWN_CLASS

/* `rehash` takes in this file. */
#ifndef HASH_HOOKS_ONLY
SENDLAB_BACKEND(.summary = "an open-addressing cache per class, with objc4's policy", HASH_HOOKS);
#endif
