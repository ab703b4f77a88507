/* The front end's one hash table, from a non-zero word to a pointer. NULL is the empty map.
 *
 * Writers hold the lock and readers need none: a slot's key is written once, after its value, and
 * removal only clears the value. */
#pragma once

#include "runtime/base/blocks.h"

struct map_slot {
    uintptr_t key;
    void *value;
};

struct sendlab_map {
    uint32_t mask;
    uint32_t keys; /* Removed ones too, until the next rebuild. */
    struct map_slot slots[] __attribute__((aligned(16)));
};

static inline uint32_t map_home(const struct sendlab_map *map, uintptr_t key)
{
    return (uint32_t)(((key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & map->mask;
}

/* The first slot from `index` on that holds `key`, or else the empty one that ends the search. */
static inline struct map_slot *map_search(struct sendlab_map *map, uintptr_t key, uint32_t index,
                                          bool *found)
{
    for (;; index++) {
        struct map_slot *const slot = &map->slots[index & map->mask];
        const uintptr_t held = SENDLAB_LOAD(slot->key);
        *found = held == key;
        if (SENDLAB_LIKELY(*found) || !held)
            return slot;
    }
}

static inline void *map_get(struct sendlab_map *map, uintptr_t key)
{
    if (SENDLAB_UNLIKELY(!map))
        return NULL;
    bool found = false;
    struct map_slot *const slot = map_search(map, key, map_home(map, key), &found);
    return found ? SENDLAB_LOAD(slot->value) : NULL;
}

/* For a function that may replace the table. It returns the old one or NULL, for the caller to
 * retire in the way that suits the map's readers. */
#define OLD_MAP __attribute__((warn_unused_result)) struct sendlab_map *

OLD_MAP map_set(struct sendlab_map **map, uintptr_t key, void *value, enum memory_use use);
/* Grows it to at least this many slots, a power of two. */
OLD_MAP map_reserve(struct sendlab_map **map, uint32_t slots, enum memory_use use);
/* False if the key has no slot. A NULL value removes the key. */
bool map_replace(struct sendlab_map *map, uintptr_t key, void *value);

/* A hash of any string. It is never 0, and its high bits are the best mixed. */
uintptr_t name_key(const char *name);

/* The same table keyed by a name, which each value points to at `name_offset`. */
void *map_get_named(struct sendlab_map *map, const char *name, size_t name_offset);
OLD_MAP map_add_named(struct sendlab_map **map, const char *name, void *value);
void map_remove_named(struct sendlab_map *map, const char *name, const void *value);

/* With the lock held: each slot that has a value. */
// NOLINTBEGIN(bugprone-macro-parentheses): `slot` is declared here.
#define MAP_FOR_EACH(slot, map)                                                                    \
    for (struct map_slot *slot = map_next(map, NULL); (slot); (slot) = map_next(map, slot))
// NOLINTEND(bugprone-macro-parentheses)
struct map_slot *map_next(struct sendlab_map *map, struct map_slot *after);
