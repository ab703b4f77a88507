/* hash: an open-addressing cache for each class, with the policy of Apple's objc4 on x86-64. It
 * follows that design; it is not that code.
 *
 * A key is the address that the selector's name would have among packed strings. A table starts
 * with 4 buckets and is full at three quarters, counting its end marker as an entry. It then
 * doubles and discards its entries, betting that old ones are dead, up to 65,536 buckets. A
 * swizzle flushes each cache that holds the old method, and any other change flushes the class and
 * its descendants. A hit is three dependent loads, and an entry costs
 * 21 to 43 bytes once a large table has refilled.
 *
 * objc4 frees a flushed table by stopping other threads. This runtime does not, so once there
 * is enough garbage, a flush closes each bucket where it is and tables grow without limit.
 *
 * Readers: see <sendlab/blocks/class_cache.h>. */
#include <sendlab/blocks/objc4_cache.h>

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return class_cache_probe(cls, key);
}

SENDLAB_BACKEND(.summary = "an open-addressing cache per class, with objc4's policy",
                OBJC4_CACHE_HOOKS);
