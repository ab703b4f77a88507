/* An open-addressing table for each class, probed linearly. Its users decide when it grows, whether
 * it keeps its entries then, and what a change does to it.
 *
 * The class's `table` is the buckets and its `word` the mask. Keys and the mask are multiplied by
 * the size of a bucket, so `key & mask` is a byte offset. An unused class shares one empty bucket,
 * so a hit tests nothing but its key. After the last bucket comes an end marker, which lets a
 * messenger wrap round without a third register.
 *
 * Readers: a bucket belongs to one key for good, which is written after its IMP. A class's mask
 * never shrinks, is stored after its table and loaded before it, so a reader's mask always fits the
 * table that it then loads. */
#ifndef SENDLAB_BLOCKS_CLASS_CACHE_H
#define SENDLAB_BLOCKS_CLASS_CACHE_H

#define CLASS_CACHE_IMP 8
#define CLASS_CACHE_BUCKET_BYTES 16

#ifndef __ASSEMBLER__

#include <sendlab/blocks/keys.h>

/* Set in the key of a bucket that is to miss until it is opened again. */
enum { CLASS_CACHE_CLOSED = 1 };

struct class_bucket {
    /* 0 when empty. The end marker's is negative: the complement of the number of entries. */
    intptr_t key;
    union {
        IMP imp;
        struct class_bucket *first; /* In the end marker. */
    };
};

SENDLAB_ASSERT_WORD_AT(struct class_bucket, key, 0);
SENDLAB_ASSERT_WORD_AT(struct class_bucket, imp, CLASS_CACHE_IMP);
_Static_assert(sizeof(struct class_bucket) == CLASS_CACHE_BUCKET_BYTES, "assembly steps by this");

static inline uintptr_t class_cache_choose_key(uint32_t index, uint32_t packed)
{
    return keys_choose(index, packed) * sizeof(struct class_bucket);
}

static inline struct class_bucket *class_cache_home(void *buckets, uintptr_t mask, uintptr_t key)
{
    return (struct class_bucket *)((char *)buckets + (key & mask));
}

/* `mask` is the class's word, which the caller has loaded. */
static inline IMP class_cache_probe_with(Class cls, uintptr_t mask, uintptr_t key)
{
    struct class_bucket *bucket = class_cache_home(SENDLAB_LOAD(cls->table), mask, key);
    intptr_t held = SENDLAB_LOAD(bucket->key);
    while (SENDLAB_UNLIKELY(held != (intptr_t)key)) {
        if (held >= 0)
            SENDLAB_STEP();
        if (held == 0 || SENDLAB_BRIEF)
            return NULL;
        bucket = held > 0 ? bucket + 1 : bucket->first;
        held = SENDLAB_LOAD(bucket->key);
    }
    SENDLAB_STEP();
    const IMP imp = SENDLAB_LOAD(bucket->imp);
    SENDLAB_ASSUME(imp);
    return imp;
}

static inline IMP class_cache_probe(Class cls, uintptr_t key)
{
    return class_cache_probe_with(cls, SENDLAB_LOAD(cls->word), key);
}

/* 0 for an unused class, and otherwise a power of two from 2. */
static inline uint32_t class_cache_capacity(Class cls)
{
    return cls->word ? (uint32_t)(cls->word / sizeof(struct class_bucket)) + 1 : 0;
}

static inline struct class_bucket *class_cache_end(Class cls)
{
    return (struct class_bucket *)cls->table + class_cache_capacity(cls);
}

static inline uint32_t class_cache_count(Class cls)
{
    return cls->word ? (uint32_t)~class_cache_end(cls)->key : 0;
}

/* Whether one more entry would pass this load, or take the empty bucket that ends a search. */
static inline bool class_cache_is_full(Class cls, uint32_t load_percent)
{
    const uint64_t wanted = class_cache_count(cls) + 1;
    const uint64_t capacity = class_cache_capacity(cls);
    return wanted >= capacity || wanted * 100 > capacity * load_percent;
}

/* The bucket that holds `key`, or else the empty one where it belongs. */
static inline struct class_bucket *class_cache_place(void *buckets, uintptr_t mask, uintptr_t key)
{
    for (uintptr_t offset = key;; offset += sizeof(struct class_bucket)) {
        struct class_bucket *const bucket = class_cache_home(buckets, mask, offset);
        if (bucket->key == 0 || bucket->key == (intptr_t)key)
            return bucket;
    }
}

/* The bucket that holds `key`, or NULL. */
static inline struct class_bucket *class_cache_find(Class cls, uintptr_t key)
{
    struct class_bucket *const bucket = class_cache_place(cls->table, cls->word, key);
    return bucket->key ? bucket : NULL;
}

static inline void class_cache_occupy(Class cls, struct class_bucket *bucket, uintptr_t key,
                                      IMP imp)
{
    struct class_bucket *const end = class_cache_end(cls);
    SENDLAB_STORE(end->key, end->key - 1);
    SENDLAB_STORE(bucket->imp, imp);
    SENDLAB_STORE(bucket->key, (intptr_t)key);
}

/* The key must be absent, and the table not full. */
static inline void class_cache_insert(Class cls, uintptr_t key, IMP imp)
{
    class_cache_occupy(cls, class_cache_place(cls->table, cls->word, key), key, imp);
}

static inline void class_cache_detach(Class cls)
{
    if (cls->word)
        sendlab_retire_from(cls, cls->table);
}

/* Publishes a table no smaller than the present one, empty or with the same entries. */
static inline void class_cache_replace(Class cls, uint32_t capacity, bool keep_entries)
{
    struct class_bucket *const buckets = sendlab_allocate((capacity + 1) * sizeof *buckets);
    const uintptr_t mask = (capacity - 1) * sizeof *buckets;
    const uint32_t count = keep_entries ? class_cache_count(cls) : 0;
    if (count)
        for (const struct class_bucket *old = cls->table; old->key >= 0; old++)
            if (old->key)
                *class_cache_place(buckets, mask, (uintptr_t)old->key) = *old;
    buckets[capacity] = (struct class_bucket){.key = ~(intptr_t)count, .first = buckets};

    if (cls->word && mask > cls->word)
        sendlab_note_growth();
    class_cache_detach(cls);
    SENDLAB_STORE(cls->table, (void *)buckets);
    SENDLAB_STORE(cls->word, mask);
}

static inline void class_cache_flush(Class cls)
{
    if (class_cache_count(cls) == 0)
        return;
    class_cache_replace(cls, class_cache_capacity(cls), false);
    sendlab_note_flush();
}

/* Apart, so that the usual fill needs no frame. */
__attribute__((noinline, unused)) static void class_cache_grow_for(Class cls, uintptr_t key,
                                                                   IMP imp, uint32_t first_slots)
{
    class_cache_replace(cls, cls->word ? 2 * class_cache_capacity(cls) : first_slots, true);
    class_cache_insert(cls, key, imp);
}

/* Adds an entry if it is absent, doubling the table and keeping its entries when it is full. */
static inline void class_cache_add(Class cls, uintptr_t key, IMP imp, uint32_t first_slots,
                                   uint32_t load_percent)
{
    struct class_bucket *const bucket = class_cache_place(cls->table, cls->word, key);
    if (bucket->key)
        return;
    if (SENDLAB_UNLIKELY(class_cache_is_full(cls, load_percent)))
        class_cache_grow_for(cls, key, imp, first_slots);
    else
        class_cache_occupy(cls, bucket, key, imp);
}

/* Brings the IMPs for `key`, or for all keys, up to date, in closed buckets too. Each bucket's key
 * then gets the bits of `closing`. False if a selector has lost its method, which leaves no IMP
 * that a probe could use. */
static inline bool class_cache_refresh(Class cls, uintptr_t key, intptr_t closing)
{
    for (struct class_bucket *bucket = cls->table; bucket < class_cache_end(cls); bucket++) {
        const uintptr_t held = (uintptr_t)(bucket->key & ~(intptr_t)CLASS_CACHE_CLOSED);
        if (!held)
            continue;
        if (key == SENDLAB_ALL_KEYS || key == held) {
            Method method = sendlab_find_method(cls, held);
            if (!method)
                return false;
            SENDLAB_STORE(bucket->imp, method->imp);
        }
        SENDLAB_STORE(bucket->key, bucket->key | closing);
    }
    return true;
}

/* As class_cache_find, but a closed bucket counts too. */
static inline struct class_bucket *class_cache_find_any(Class cls, uintptr_t key)
{
    for (uintptr_t offset = key;; offset += sizeof(struct class_bucket)) {
        struct class_bucket *const bucket = class_cache_home(cls->table, cls->word, offset);
        if (bucket->key == 0)
            return NULL;
        if ((bucket->key & ~(intptr_t)CLASS_CACHE_CLOSED) == (intptr_t)key)
            return bucket;
    }
}

/* An `invalidate` hook that makes every entry miss, but for a swizzle only if one has the old
 * method. While the table may not be discarded, it closes the buckets, for class_cache_reopen. */
static inline void class_cache_empty(Class cls, uintptr_t key)
{
    if (class_cache_count(cls) == 0)
        return;
    const IMP old = sendlab_replaced_imp();
    const struct class_bucket *const holder = old ? class_cache_find_any(cls, key) : NULL;
    if (old && (!holder || holder->imp != old))
        return;
    if (!sendlab_may_discard() && class_cache_refresh(cls, key, CLASS_CACHE_CLOSED))
        sendlab_note_flush();
    else
        class_cache_flush(cls);
}

/* Finds a bucket, and opens it if it is closed. Its IMP has been kept up to date, because an
 * AArch64 probe may load that ahead of the key. */
static inline struct class_bucket *class_cache_reopen(Class cls, uintptr_t key)
{
    struct class_bucket *const bucket = class_cache_find_any(cls, key);
    if (bucket)
        SENDLAB_STORE(bucket->key, (intptr_t)key);
    return bucket;
}

/* An `invalidate` hook that rewrites one entry's IMP in place, and flushes only for all keys. */
static inline void class_cache_patch(Class cls, uintptr_t key)
{
    if (key == SENDLAB_ALL_KEYS) {
        if (sendlab_may_discard() || !class_cache_refresh(cls, key, 0))
            class_cache_flush(cls);
        return;
    }
    struct class_bucket *const bucket = class_cache_find(cls, key);
    if (bucket)
        SENDLAB_STORE(bucket->imp, sendlab_find_method(cls, key)->imp);
}

static inline bool class_cache_bucket(Class cls, uint32_t index, uintptr_t *key)
{
    if (index >= class_cache_capacity(cls))
        return false;
    const intptr_t held = ((const struct class_bucket *)cls->table)[index].key;
    *key = held & CLASS_CACHE_CLOSED ? 0 : (uintptr_t)held;
    return true;
}

static inline void class_cache_attach(Class cls)
{
    static struct class_bucket empty;
    cls->table = &empty;
}

#endif
#endif
