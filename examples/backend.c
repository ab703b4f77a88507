/* A complete method cache, to copy and change: a hash table for each class, probed linearly.
 *
 *     sendlab check ./mine.c
 *     sendlab run --backends hash-c,./mine.c --out results/mine
 *
 * docs/writing-a-backend.md goes through it, and <sendlab/backend.h> is the whole contract. */
#include <sendlab/backend.h>

/* A constant that `sendlab sweep` can vary: its default, its meaning and the values to try. */
SENDLAB_PARAMETER(LOAD_PERCENT, 50, "Load at which a table doubles", 25, 50, 75, 90);

/* Tests take the second size, so that tables grow all the time. */
enum { FIRST_SLOTS = SENDLAB_SHRUNK(8, 2) };

struct entry {
    uintptr_t key; /* Selectors count from 1, so 0 marks an empty slot. */
    IMP imp;
};

/* The class's `table` points to this. It is NULL at first. */
struct table {
    uintptr_t mask;
    uintptr_t count;
    struct entry entries[];
};

static inline uintptr_t hash(uintptr_t key)
{
    return key;
}

/* The hit path, which is compiled into call sites. It runs on any thread with no lock, while a hook
 * may be writing, so it reads what can change with SENDLAB_LOAD. NULL is a miss. */
static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    struct table *const table = SENDLAB_LOAD(cls->table);
    if (SENDLAB_UNLIKELY(!table))
        return NULL;
    for (uintptr_t index = hash(key);; index++) {
        SENDLAB_STEP(); /* Counts an entry for `run --explain`, and is free when timed. */
        struct entry *const entry = &table->entries[index & table->mask];
        const uintptr_t held = SENDLAB_LOAD(entry->key);
        if (SENDLAB_LIKELY(held == key))
            return SENDLAB_LOAD(entry->imp);
        if (held == 0)
            return NULL;
    }
}

/* The key's entry, or the empty one where it belongs. */
static struct entry *place(struct table *table, uintptr_t key)
{
    uintptr_t index = hash(key) & table->mask;
    while (table->entries[index].key && table->entries[index].key != key)
        index = (index + 1) & table->mask;
    return &table->entries[index];
}

/* A probe may still be in the old table, so that is retired, to be freed with the class. */
static void publish(Class cls, struct table *table)
{
    sendlab_retire_from(cls, cls->table);
    SENDLAB_STORE(cls->table, (void *)table);
}

/* Hooks run one at a time. This one gets the answer to a miss, perhaps twice. */
static void fill(Class cls, uintptr_t key, IMP imp)
{
    struct table *const old = cls->table, *table = old;
    if (!old || (old->count + 1) * 100 > old->mask * LOAD_PERCENT) {
        const uintptr_t slots = old ? 2 * (old->mask + 1) : FIRST_SLOTS;
        table = sendlab_allocate(sizeof *table + slots * sizeof(struct entry));
        *table = (struct table){slots - 1, old ? old->count : 0};
        for (uintptr_t index = 0; old && index <= old->mask; index++)
            *place(table, old->entries[index].key) = old->entries[index];
        publish(cls, table);
        if (old)
            sendlab_note_growth();
    }
    struct entry *const entry = place(table, key);
    table->count += !entry->key;
    SENDLAB_STORE(entry->imp, imp);
    SENDLAB_STORE(entry->key, key); /* Last, so a probe that sees it sees the IMP too. */
}

/* One changed method is rewritten in place, which leaves no garbage. Forgetting all is right too.
 */
static void invalidate(Class cls, uintptr_t key)
{
    if (key == SENDLAB_ALL_KEYS)
        publish(cls, NULL);
    else if (sendlab_probe(cls, key))
        SENDLAB_STORE(place(cls->table, key)->imp, sendlab_find_method(cls, key)->imp);
}

SENDLAB_BACKEND(.summary = "a hash table per class", .fill = fill, .invalidate = invalidate,
                .reach = SENDLAB_OWN_CLASS);
