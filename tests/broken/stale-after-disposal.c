/* One global entry for each selector, tagged with the class's address and its count of changes.
 * A new class at a disposed one's address counts from zero again, and so matches its entries. */
#include <sendlab/backend.h>

enum { SLOTS = 64 };

struct record {
    Class cls;
    uintptr_t key, version;
    IMP imp;
};

SENDLAB_SHARED struct record *stale_records[SLOTS];

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const struct record *record = SENDLAB_LOAD(stale_records[key % SLOTS]);
    const bool matches = record && record->cls == cls && record->key == key &&
                         record->version == SENDLAB_LOAD(cls->word);
    return matches ? record->imp : NULL;
}

static void fill(Class cls, uintptr_t key, IMP imp)
{
    struct record *old = stale_records[key % SLOTS], *record = sendlab_allocate(sizeof *record);
    *record = (struct record){cls, key, cls->word, imp};
    SENDLAB_STORE(stale_records[key % SLOTS], record);
    sendlab_retire(old);
}

static void invalidate(Class cls, uintptr_t key)
{
    (void)key;
    SENDLAB_STORE(cls->word, cls->word + 1);
}

SENDLAB_BACKEND(.summary = "A cache for testing the tests", .fill = fill, .invalidate = invalidate,
                .reach = SENDLAB_OWN_CLASS);
