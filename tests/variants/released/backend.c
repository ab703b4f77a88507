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

/* The key goes last, so a probe that sees it sees the IMP too. */
static void insert(struct table *table, uintptr_t key, IMP imp)
{
    uintptr_t index = hash(key) & table->mask;
    while (table->entries[index].key)
        index = (index + 1) & table->mask;
    SENDLAB_STORE(table->entries[index].imp, imp);
    SENDLAB_STORE(table->entries[index].key, key);
    table->count++;
}

/* A probe may still be in the old table, so that is retired, to be freed when none is. */
static void grow(Class cls)
{
    struct table *const old = cls->table;
    const uintptr_t slots = old ? 2 * (old->mask + 1) : FIRST_SLOTS;
    struct table *const table = sendlab_allocate(sizeof *table + slots * sizeof(struct entry));
    table->mask = slots - 1;
    for (uintptr_t index = 0; old && index <= old->mask; index++)
        if (old->entries[index].key)
            insert(table, old->entries[index].key, old->entries[index].imp);
    SENDLAB_STORE(cls->table, (void *)table);
    sendlab_retire(old);
    if (old)
        sendlab_note_growth();
}

/* Hooks run one at a time. This one gets the answer to a miss, perhaps twice. */
static void fill(Class cls, uintptr_t key, IMP imp)
{
    if (sendlab_probe(cls, key))
        return;
    const struct table *const table = cls->table;
    if (!table || (table->count + 1) * 100 > table->mask * LOAD_PERCENT)
        grow(cls); /* One slot always stays empty, to end a search. */
    insert(cls->table, key, imp);
}

/* The class's methods have changed, or it is going away. Forgetting all is always right. */
static void invalidate(Class cls, uintptr_t key)
{
    (void)key;
    if (cls->table)
        sendlab_note_flush();
    sendlab_retire(cls->table);
    SENDLAB_STORE(cls->table, NULL);
}

SENDLAB_BACKEND(.summary = "a hash table per class", .fill = fill, .invalidate = invalidate);
