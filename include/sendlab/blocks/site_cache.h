/* For caches at the call site: an entry, and each class's list of the cells that mention it, which
 * is how a change finds them. The list takes the class's sendlab_class_data word. */
#ifndef SENDLAB_BLOCKS_SITE_CACHE_H
#define SENDLAB_BLOCKS_SITE_CACHE_H

#include <sendlab/backend.h>
#include <string.h>

/* A site guards on the SEL itself, which saves loading its key. Another record of the same name
 * only takes another entry. */
struct site_entry {
    Class cls;
    SEL selector;
    IMP imp;
};

static inline bool site_entry_matches(struct site_entry *entry, Class cls, SEL selector)
{
    SENDLAB_STEP();
    /* Each on its own, or GCC puts the hit behind two taken branches. */
    return SENDLAB_LIKELY(SENDLAB_LOAD(entry->cls) == cls) &&
           SENDLAB_LIKELY(SENDLAB_LOAD(entry->selector) == selector);
}

static inline IMP site_entry_imp(struct site_entry *entry)
{
    const IMP imp = SENDLAB_LOAD(entry->imp);
    SENDLAB_SITE_HIT();
    SENDLAB_ASSUME(imp);
    return imp;
}

static inline bool site_entry_is_affected(const struct site_entry *entry, Class cls, uintptr_t key)
{
    return entry->cls == cls && (key == SENDLAB_ALL_KEYS || entry->selector->key == key);
}

/* An entry inside a cell cannot be replaced in one store, so it is bound for good to its first
 * class and selector: whatever IMP a reader loads was the answer for that pair. Closing the entry
 * sets the low bit of its class, which then matches no receiver. */
static inline Class site_closed_class(Class cls)
{
    return (Class)((char *)cls + 1);
}

static inline void site_entry_close(struct site_entry *entry)
{
    SENDLAB_STORE(entry->cls, site_closed_class(entry->cls));
}

/* False if the entry is bound to another pair. */
static inline bool site_entry_open(struct site_entry *entry, Class cls, SEL selector, IMP imp)
{
    if (entry->cls && (entry->selector != selector ||
                       (entry->cls != cls && entry->cls != site_closed_class(cls))))
        return false;
    SENDLAB_STORE(entry->imp, imp);
    SENDLAB_STORE(entry->selector, selector);
    SENDLAB_STORE(entry->cls, cls);
    return true;
}

struct site_dependents {
    uint32_t count;
    uint32_t capacity;
    void *cells[];
};

static inline void site_dependents_add(Class cls, void *cell)
{
    void **const home = sendlab_class_data(cls);
    struct site_dependents *list = *home;
    if (!list || list->count == list->capacity) {
        const uint32_t capacity = list ? 2 * list->capacity : 2;
        *home = sendlab_allocate(sizeof *list + capacity * sizeof(void *));
        if (list)
            memcpy(*home, list, sizeof *list + list->count * sizeof(void *));
        sendlab_retire_unread(list);
        list = *home;
        list->capacity = capacity;
    }
    list->cells[list->count++] = cell;
}

/* `invalidate_cell` returns whether the cell still has an entry for the class. */
static inline void site_dependents_invalidate(Class cls, uintptr_t key,
                                              bool (*invalidate_cell)(void *, Class, uintptr_t))
{
    struct site_dependents *const list = *sendlab_class_data(cls);
    if (!list)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (invalidate_cell(list->cells[i], cls, key))
            list->cells[kept++] = list->cells[i];
    list->count = kept;
}

static inline void site_dependents_detach(Class cls)
{
    sendlab_retire_unread(*sendlab_class_data(cls));
}

#endif
