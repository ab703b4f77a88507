/* Open addressing with linear probing. A map is rebuilt when three quarters of its slots have keys.
 */
#include "runtime/base/map.h"

#include <string.h>

enum { FIRST_SLOTS = 4 };

struct map_slot *map_next(struct sendlab_map *map, struct map_slot *after)
{
    if (!map)
        return NULL;
    for (struct map_slot *slot = after ? after + 1 : map->slots; slot <= &map->slots[map->mask];
         slot++)
        if (slot->value)
            return slot;
    return NULL;
}

static uint32_t index_after(const struct sendlab_map *map, const struct map_slot *slot)
{
    return (uint32_t)(slot - map->slots) + 1;
}

/* Names can share a key, so this passes over slots that hold another value. */
static void insert(struct sendlab_map *map, uintptr_t key, void *value)
{
    bool found = false;
    struct map_slot *slot = map_search(map, key, map_home(map, key), &found);
    while (slot->value)
        slot = map_search(map, key, index_after(map, slot), &found);
    SENDLAB_STORE(slot->value, value);
    SENDLAB_STORE(slot->key, key);
    map->keys += !found;
}

static struct sendlab_map *rebuild(struct sendlab_map **map, uint32_t capacity, enum memory_use use)
{
    struct sendlab_map *const old = *map;
    uint32_t live = 0;
    MAP_FOR_EACH (slot, old)
        live++;
    while (capacity < 2 * live)
        capacity *= 2;

    struct sendlab_map *const larger =
        memory_allocate(sizeof *larger + capacity * sizeof(struct map_slot), use);
    larger->mask = capacity - 1;
    MAP_FOR_EACH (slot, old)
        insert(larger, slot->key, slot->value);
    SENDLAB_STORE(*map, larger);
    return old;
}

static struct sendlab_map *add(struct sendlab_map **map, uintptr_t key, void *value,
                               enum memory_use use)
{
    const bool is_full = !*map || (*map)->keys >= ((*map)->mask + 1) / 4 * 3;
    struct sendlab_map *const old = is_full ? rebuild(map, FIRST_SLOTS, use) : NULL;
    insert(*map, key, value);
    return old;
}

bool map_replace(struct sendlab_map *map, uintptr_t key, void *value)
{
    bool found = false;
    struct map_slot *const slot = map ? map_search(map, key, map_home(map, key), &found) : NULL;
    if (found)
        SENDLAB_STORE(slot->value, value);
    return found;
}

struct sendlab_map *map_set(struct sendlab_map **map, uintptr_t key, void *value,
                            enum memory_use use)
{
    return map_replace(*map, key, value) ? NULL : add(map, key, value, use);
}

struct sendlab_map *map_reserve(struct sendlab_map **map, uint32_t slots, enum memory_use use)
{
    return !*map || (*map)->mask < slots - 1 ? rebuild(map, slots, use) : NULL;
}

uintptr_t name_key(const char *name)
{
    const size_t length = strlen(name);
    uint64_t hash = length;
    uint64_t chunk = 0;
    if (length < sizeof chunk) {
        for (size_t i = 0; i < length; i++)
            chunk = chunk << 8 | (uint8_t)name[i];
    } else {
        for (size_t i = 0; i + sizeof chunk < length; i += sizeof chunk) {
            memcpy(&chunk, name + i, sizeof chunk);
            hash = (hash ^ chunk) * UINT64_C(0xff51afd7ed558ccd);
            hash ^= hash >> 29;
        }
        memcpy(&chunk, name + length - sizeof chunk, sizeof chunk);
    }
    return (hash ^ chunk) * UINT64_C(0xc4ceb9fe1a85ec53) | 1;
}

void *map_get_named(struct sendlab_map *map, const char *name, size_t name_offset)
{
    if (!map)
        return NULL;
    const uintptr_t key = name_key(name);
    bool found = false;
    for (struct map_slot *slot = map_search(map, key, map_home(map, key), &found); found;
         slot = map_search(map, key, index_after(map, slot), &found)) {
        char *const value = SENDLAB_LOAD(slot->value);
        if (value && strcmp(*(const char **)(value + name_offset), name) == 0)
            return value;
    }
    return NULL;
}

struct sendlab_map *map_add_named(struct sendlab_map **map, const char *name, void *value)
{
    return add(map, name_key(name), value, BOOKKEEPING);
}

void map_remove_named(struct sendlab_map *map, const char *name, const void *value)
{
    const uintptr_t key = name_key(name);
    bool found = false;
    for (struct map_slot *slot = map_search(map, key, map_home(map, key), &found); found;
         slot = map_search(map, key, index_after(map, slot), &found))
        if (slot->value == value)
            SENDLAB_STORE(slot->value, NULL);
}
