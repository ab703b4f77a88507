/* A correct cache, which each file here breaks in one way by setting FLAW: a direct-mapped table
 * for each class, whose entries are replaced by publishing a copy of the table. */
#include <sendlab/backend.h>
#include <string.h>

enum flaw {
    NO_FLAW,
    NO_INVALIDATION,
    TORN_ENTRY,
    READ_PAST_TABLE,
    LEAK,
    HOARD,
    ENDLESS_PROBE,
    DEADLOCK,
    NEVER_HITS,
    UNORDERED_STORE
};
static const enum flaw flaw = FLAW;

enum { SLOTS = 4 };

struct entry {
    uintptr_t key;
    IMP imp;
};

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const struct entry *table = SENDLAB_LOAD(cls->table);
    if (!table || flaw == NEVER_HITS)
        return NULL;
    const struct entry *entry = &table[key % SLOTS];
    while (flaw == ENDLESS_PROBE && SENDLAB_LOAD(entry->key) == key + SLOTS)
        continue;
    if (SENDLAB_LOAD(entry->key) == key)
        return SENDLAB_LOAD(entry->imp);
    if (flaw == READ_PAST_TABLE && SENDLAB_LOAD(entry[1].key) == key)
        return SENDLAB_LOAD(entry[1].imp);
    return NULL;
}

static void publish(Class cls, struct entry *table)
{
    if (flaw == HOARD)
        sendlab_retire(cls->table);
    else if (flaw != LEAK)
        sendlab_retire_from(cls, cls->table);
    if (flaw == UNORDERED_STORE)
        cls->table = table;
    else
        SENDLAB_STORE(cls->table, (void *)table);
}

static void fill(Class cls, uintptr_t key, IMP imp)
{
    struct entry *table = cls->table;
    if (flaw == TORN_ENTRY && table) {
        SENDLAB_STORE(table[key % SLOTS].key, (uintptr_t)0);
        SENDLAB_STORE(table[key % SLOTS].imp, imp);
        SENDLAB_STORE(table[key % SLOTS].key, key);
        return;
    }
    if (flaw == DEADLOCK)
        sendlab_reclaim();
    if (table && flaw != HOARD && !sendlab_may_discard())
        return;
    struct entry *copy = sendlab_allocate(SLOTS * sizeof *copy);
    if (table)
        memcpy(copy, table, SLOTS * sizeof *copy);
    copy[key % SLOTS] = (struct entry){key, imp};
    publish(cls, copy);
}

static void invalidate(Class cls, uintptr_t key)
{
    struct entry *table = cls->table;
    if (!table || flaw == NO_INVALIDATION)
        return;
    if (key == SENDLAB_ALL_KEYS || flaw == HOARD || sendlab_may_discard())
        publish(cls, NULL);
    else if (table[key % SLOTS].key == key)
        SENDLAB_STORE(table[key % SLOTS].imp, sendlab_find_method(cls, key)->imp);
}

SENDLAB_BACKEND(.summary = "A cache for testing the tests", .fill = fill, .invalidate = invalidate,
                .reach = SENDLAB_OWN_CLASS);
