/* Selectors by name and by key. The two maps only grow, so their old tables are simply kept. */
#include "runtime/selector/selector.h"

#include "runtime/base/fatal.h"

#include <sendlab/replay.h>
#include <string.h>

static struct sendlab_map *by_name;
struct sendlab_map *selectors_by_key;
static uint32_t family_count;
static uint32_t packed_length = 1;
static bool has_given_keys; /* The keys that the back end chooses must then make way. */

struct selector_family *selector_family_named(const char *name)
{
    return map_get_named(SENDLAB_LOAD(by_name), name, offsetof(struct selector_family, name));
}

static inline __attribute__((always_inline)) struct selector_family *
add_family(const char *name, enum string_lifetime lifetime, uintptr_t key)
{
    struct selector_family *const family = pool_take(sizeof *family);
    family->untyped.key = key;
    family->name = lifetime == LASTING ? name : memory_copy_string(name);
    sendlab_retire(map_set(&selectors_by_key, key, family, BOOKKEEPING));
    sendlab_retire(map_add_named(&by_name, family->name, family));
    return family;
}

struct selector_family *selector_family_intern(const char *name, enum string_lifetime lifetime)
{
    struct selector_family *const family = selector_family_named(name);
    if (family)
        return family;
    const uint32_t packed = packed_length;
    if (__builtin_add_overflow(packed, strlen(name) + 1, &packed_length))
        runtime_fatal("sendlab: selector names add up to more than 4 GB");
    uintptr_t key = backend_choose_key(++family_count, packed);
    for (; key == 0 || map_get(selectors_by_key, key); key++)
        if (!has_given_keys)
            runtime_fatal("sendlab: choose_key gave '%s' a key that is zero or taken", name);
    return add_family(name, lifetime, key);
}

void selector_intern_builtin(const char *name)
{
    static uintptr_t next_key = UINTPTR_MAX - UINT16_MAX;
    if (backend_has_recorded_keys && !selector_family_named(name))
        add_family(name, LASTING, next_key++);
}

SEL sendlab_register_with_key(const char *name, uintptr_t key)
{
    runtime_lock();
    const bool is_free = key && !map_get(selectors_by_key, key) && !selector_family_named(name);
    SEL selector = is_free ? &add_family(name, BORROWED, key)->untyped : NULL;
    has_given_keys |= is_free;
    runtime_unlock();
    return selector;
}

void selectors_expect_many(void)
{
    enum { SLOTS = SENDLAB_SHRUNK(8192, 4) };
    sendlab_retire(map_reserve(&by_name, SLOTS, BOOKKEEPING));
    sendlab_retire(map_reserve(&selectors_by_key, SLOTS, BOOKKEEPING));
}

const char *selector_name(uintptr_t key)
{
    const struct selector_family *const family = map_get(SENDLAB_LOAD(selectors_by_key), key);
    return family ? family->name : NULL;
}

SEL selector_find(const char *name)
{
    struct selector_family *const family = selector_family_named(name);
    return family ? &family->untyped : NULL;
}

SEL selector_try_to_register(const char *name)
{
    SEL selector = selector_find(name);
    if (selector || !runtime_try_lock())
        return selector;
    selector = &selector_family_intern(name, LASTING)->untyped;
    runtime_unlock();
    return selector;
}

SEL sel_registerName(const char *name)
{
    SEL selector = name ? selector_find(name) : NULL;
    if (selector || !name)
        return selector;
    runtime_lock();
    selector = &selector_family_intern(name, BORROWED)->untyped;
    runtime_unlock();
    return selector;
}

SEL sel_getUid(const char *name)
{
    return sel_registerName(name);
}

const char *sel_getName(SEL selector)
{
    return selector ? selector_name(selector->key) : "<null selector>";
}

const char *sel_getTypeEncoding(SEL selector)
{
    return selector ? selector->types : NULL;
}

BOOL sel_isEqual(SEL first, SEL second)
{
    return first && second ? first->key == second->key : first == second;
}
