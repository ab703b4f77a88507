/* For tables in which each selector has a place that is the same for all classes, such as a column
 * or an offset. The place changes when two selectors collide, so it cannot be the key: keys count
 * from 1 and index an array of places. Each selector also lists the classes that hold an entry for
 * it, which must all move with it. That is 12 bytes a selector and 8 an entry.
 *
 * Readers: the array has room for a key before anyone knows that key. A place may be out of date by
 * the time that it is used, so an entry must say whose it is. */
#ifndef SENDLAB_BLOCKS_PLACEMENTS_H
#define SENDLAB_BLOCKS_PLACEMENTS_H

#include <sendlab/backend.h>
#include <string.h>

static inline void *block_copy(const void *old, size_t old_bytes, size_t bytes)
{
    void *const block = sendlab_allocate(bytes);
    return old ? memcpy(block, old, old_bytes) : block;
}

/* A longer copy of a block that any probe may be reading, which it retires. */
static inline void *block_extend(void *old, size_t old_bytes, size_t bytes)
{
    void *const block = block_copy(old, old_bytes, bytes);
    sendlab_retire(old);
    return block;
}

union list_item {
    Class cls;
    uintptr_t number;
};

/* Unordered, and for hooks only. NULL is the empty list. */
struct list {
    uint32_t count;
    uint32_t capacity;
    union list_item items[];
};

static inline uint32_t list_count(const struct list *list)
{
    return list ? list->count : 0;
}

static inline struct list *list_add(struct list *list, union list_item item)
{
    if (!list || list->count == list->capacity) {
        const uint32_t count = list_count(list);
        const uint32_t capacity = 2 * count + 1;
        struct list *const old = list;
        list = block_copy(old, sizeof *list + count * sizeof item,
                          sizeof *list + capacity * sizeof item);
        sendlab_retire_unread(old);
        list->capacity = capacity;
    }
    list->items[list->count++] = item;
    return list;
}

SENDLAB_SHARED uint32_t *sendlab_places;
static struct list **placement_holders;
static uint32_t placement_last_key;

static inline uint32_t placement_of(uintptr_t key)
{
    return SENDLAB_LOAD(SENDLAB_LOAD(sendlab_places)[key]);
}

static inline void placement_set(uintptr_t key, uint32_t place)
{
    SENDLAB_STORE(sendlab_places[key], place);
}

static inline uintptr_t placement_choose_key(uint32_t index, uint32_t packed)
{
    (void)packed;
    static size_t room;
    if (index >= room) {
        const size_t more = (size_t)index + index / 4 + SENDLAB_SHRUNK(256, 1);
        SENDLAB_STORE(sendlab_places,
                      (uint32_t *)block_extend(sendlab_places, room * sizeof(uint32_t),
                                               more * sizeof(uint32_t)));
        placement_holders =
            block_extend(placement_holders, room * sizeof(void *), more * sizeof(void *));
        room = more;
    }
    placement_last_key = index;
    return index;
}

static inline uint32_t placement_holder_count(uintptr_t key)
{
    return list_count(placement_holders[key]);
}

static inline Class placement_holder(uintptr_t key, uint32_t index)
{
    return placement_holders[key]->items[index].cls;
}

static inline void placement_add_holder(uintptr_t key, Class cls)
{
    placement_holders[key] = list_add(placement_holders[key], (union list_item){.cls = cls});
}

/* The last holder takes its index. The search starts there too, since classes tend to die young. */
static inline void placement_remove_holder(uintptr_t key, Class cls)
{
    struct list *const holders = placement_holders[key];
    uint32_t index = --holders->count;
    while (holders->items[index].cls != cls)
        index--;
    holders->items[index] = holders->items[holders->count];
}

#endif
