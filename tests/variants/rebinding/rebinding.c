/* A site that rebinds itself from its class's cache without the lock, as CRuby's do.
 *
 * The cell points to an entry of some class's table. Tables are never retired: a disposed class's
 * goes to the next that needs one, and a reader confirms the owner of what it read. */
#include <sendlab/blocks/slot.h>

enum { ENTRIES = 16 };

struct table {
    struct owned_slot entries[ENTRIES];
    struct table *next_spare;
};

static struct table *spares;

struct hint {
    struct owned_slot *entry;
};
#define SENDLAB_CELL struct hint

static inline struct owned_slot *entry_for(Class cls, uintptr_t key)
{
    struct table *const table = SENDLAB_LOAD(cls->table);
    return table ? &table->entries[(sendlab_class_key(cls) / 16 + key) % ENTRIES] : NULL;
}

static inline IMP read_entry(struct owned_slot *entry, Class cls, uintptr_t key)
{
    return entry ? owned_slot_read(entry, (uintptr_t)cls, key) : NULL;
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return read_entry(entry_for(cls, key), cls, key);
}

static inline IMP sendlab_probe_cell(struct hint *cell, Class cls, SEL selector)
{
    const IMP at_site = read_entry(SENDLAB_LOAD(cell->entry), cls, selector->key);
    if (SENDLAB_LIKELY(at_site)) {
        SENDLAB_SITE_HIT();
        return at_site;
    }
    struct owned_slot *const entry = entry_for(cls, selector->key);
    SENDLAB_STORE(cell->entry, entry);
    return read_entry(entry, cls, selector->key);
}

static void fill(Class cls, uintptr_t key, IMP imp)
{
    if (!cls->table) {
        struct table *const table = spares ? spares : sendlab_allocate(sizeof *table);
        spares = table->next_spare;
        SENDLAB_STORE(cls->table, table);
    }
    owned_slot_write(entry_for(cls, key), (uintptr_t)cls, (uint32_t)key, imp);
}

static void fill_cell(void *cell, Class cls, SEL selector, IMP imp)
{
    (void)cell;
    fill(cls, selector->key, imp);
}

static void invalidate(Class cls, uintptr_t key)
{
    (void)key;
    struct table *const table = cls->table;
    for (size_t index = 0; table && index < ENTRIES; index++)
        slot_clear(&table->entries[index].slot);
}

static void detach(Class cls)
{
    struct table *const table = cls->table;
    if (!table)
        return;
    SENDLAB_STORE(cls->table, NULL);
    table->next_spare = spares;
    spares = table;
}

SENDLAB_BACKEND(.summary = "a site that rebinds itself", .recorded_keys = true, .fill = fill,
                .fill_cell = fill_cell, .invalidate = invalidate, .detach = detach,
                .reach = SENDLAB_OWN_CLASS);
