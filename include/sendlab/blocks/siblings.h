/* Fills a class's first table ahead of its sends, for users of <sendlab/blocks/class_cache.h>.
 *
 * Classes with one parent are often sent the same selectors: metaclasses are, and so are classes
 * that a program makes from a pattern. If the last two classes to get a table are siblings of this
 * one, and hold exactly the same keys, this one starts with those keys too. That saves it a miss
 * for each, and the tables that it would have outgrown. A wrong guess costs one table of their
 * size. */
#ifndef SENDLAB_BLOCKS_SIBLINGS_H
#define SENDLAB_BLOCKS_SIBLINGS_H

#include <sendlab/blocks/class_cache.h>
#include <string.h>

/* The last two classes to get a table, the older first. */
static inline Class *siblings_latest(void)
{
    static Class latest[2];
    return latest;
}

static inline bool siblings_agree(Class cls, Class older, Class newer)
{
    if (!older || !newer || older->superclass != cls->superclass ||
        newer->superclass != cls->superclass ||
        class_cache_count(older) != class_cache_count(newer))
        return false;
    for (const struct class_bucket *bucket = newer->table; bucket->key >= 0; bucket++)
        if (bucket->key && !class_cache_find(older, (uintptr_t)bucket->key))
            return false;
    return true;
}

/* Siblings differ only in their own methods. False if `cls` lacks one that the copy holds. */
static inline bool siblings_correct(struct class_bucket *copy, uintptr_t mask, Class owner,
                                    Class cls)
{
    for (struct objc_method_list *list = owner->methods; list; list = list->next)
        for (Method own = list->methods; own < list->methods + list->count; own++) {
            struct class_bucket *const bucket = class_cache_place(copy, mask, own->key);
            Method method = bucket->key ? sendlab_find_method(cls, own->key) : NULL;
            if (method)
                bucket->imp = method->imp;
            else if (bucket->key)
                return false;
        }
    return true;
}

/* For `fill`, when the class has no table yet. Changes must be patched in place, so that a
 * sibling's entries are up to date. */
__attribute__((noinline, unused)) static void siblings_imitate(Class cls)
{
    Class *const latest = siblings_latest();
    Class older = latest[0], newer = latest[1];
    latest[0] = newer;
    latest[1] = cls;
    if (!siblings_agree(cls, older, newer))
        return;
    const uint32_t capacity = class_cache_capacity(newer);
    const size_t bytes = (capacity + 1) * sizeof(struct class_bucket);
    struct class_bucket *const copy = memcpy(sendlab_allocate(bytes), newer->table, bytes);
    copy[capacity].first = copy;
    if (!siblings_correct(copy, newer->word, newer, cls) ||
        !siblings_correct(copy, newer->word, cls, cls)) {
        sendlab_retire_unread(copy);
        return;
    }
    SENDLAB_STORE(cls->table, (void *)copy);
    SENDLAB_STORE(cls->word, newer->word);
}

/* class_cache_add, with that guess first. */
static inline void siblings_fill(Class cls, uintptr_t key, IMP imp, uint32_t first_slots,
                                 uint32_t load_percent)
{
    if (SENDLAB_UNLIKELY(!cls->word))
        siblings_imitate(cls);
    class_cache_add(cls, key, imp, first_slots, load_percent);
}

/* For `detach`. */
static inline void siblings_forget(Class cls)
{
    Class *const latest = siblings_latest();
    if (latest[0] == cls || latest[1] == cls)
        latest[0] = latest[1] = Nil;
}

#endif
