/* arm64-policy: the cache that objc4 has on arm64, where memory counts for more. It follows that
 * design, on any processor; it is not that code.
 *
 * A table starts with 2 slots. Up to 8 it fills completely, and beyond that to seven eighths. The
 * hash is `key ^ key >> 7`, a search runs downward, and the mask rides in the top 16 bits of the
 * table's pointer. As in `hash`, growth discards the entries and any change flushes. A hit is three
 * dependent loads, and an entry costs 16 to 37 bytes once the table has refilled.
 *
 * Readers: one load gives a table and its own mask. A slot belongs to one key for good, which is
 * written after its IMP. While tables may not be discarded, a flush closes each slot instead: its
 * key moves to the high half of the word, above one that no selector has. */
#define DEFAULT_KEYS PACKED
#define DEFAULT_HASH XOR_SHIFT
#include <sendlab/blocks/keys.h>
#include <sendlab/blocks/slot.h>

SENDLAB_PARAMETER(FIRST_SLOTS, 2, "Slots at first", 2, 4, 8, 16, 32);
SENDLAB_PARAMETER(FULL_SLOTS, SENDLAB_SHRUNK(8, 4), "The largest table that fills completely", 0, 8,
                  32);
SENDLAB_PARAMETER(LOAD_EIGHTHS, 7, "Load at which a larger table grows", 4, 6, 7);

enum { MASK_SHIFT = 48, MOST_SLOTS = SENDLAB_SHRUNK(65536, 16) };

_Static_assert(FIRST_SLOTS >= 1 && FIRST_SLOTS <= 65536 && !(FIRST_SLOTS & (FIRST_SLOTS - 1)),
               "FIRST_SLOTS is a power of two up to 65536");
_Static_assert(LOAD_EIGHTHS >= 1 && LOAD_EIGHTHS <= 8, "LOAD_EIGHTHS is from 1 to 8");

/* The class's `word` is the mask and the slots' address. Its `table` is this, for hooks. */
struct arm64_table {
    uint32_t capacity;
    uint32_t count;
    _Alignas(16) struct slot slots[];
};

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t packed = SENDLAB_LOAD(cls->word);
    const uintptr_t mask = packed >> MASK_SHIFT;
    struct slot *const slots = (struct slot *)(packed & ((UINT64_C(1) << MASK_SHIFT) - 1));
    uintptr_t index = key & mask;
    for (;;) {
        SENDLAB_STEP();
        const uint32_t held = (uint32_t)SENDLAB_LOAD(slots[index].word);
        if (SENDLAB_LIKELY(held == (uint32_t)key))
            return slot_lasting_imp(&slots[index]);
        index = (index - 1) & mask;
        if (held == 0 || index == (key & mask))
            return NULL;
    }
}

#define CLOSED_KEY UINT32_MAX

/* The front end refuses a key of 0. */
static uintptr_t arm64_choose_key(uint32_t index, uint32_t packed)
{
    const uintptr_t key = keys_choose(index, packed);
    return key == CLOSED_KEY ? 0 : key;
}

static void arm64_attach(Class cls)
{
    static struct slot empty;
    cls->word = (uintptr_t)&empty;
}

static void arm64_detach(Class cls)
{
    sendlab_retire_from(cls, cls->table);
}

static struct arm64_table *arm64_publish_empty(Class cls, uint32_t capacity)
{
    struct arm64_table *const table =
        sendlab_allocate(sizeof *table + capacity * sizeof(struct slot));
    table->capacity = capacity;
    arm64_detach(cls);
    cls->table = table;
    SENDLAB_STORE(cls->word, (uintptr_t)(capacity - 1) << MASK_SHIFT | (uintptr_t)table->slots);
    return table;
}

static bool arm64_is_full(const struct arm64_table *table)
{
    const uint32_t eighths = table->capacity > FULL_SLOTS ? LOAD_EIGHTHS : 8;
    return (table->count + 1) * 8 > table->capacity * eighths;
}

static bool arm64_reopen(struct arm64_table *table, uintptr_t key, IMP imp)
{
    for (uintptr_t step = 0; table && step < table->capacity; step++) {
        struct slot *const slot = &table->slots[(key - step) & (table->capacity - 1)];
        if (!slot_key(slot))
            break;
        if (slot->word == (key << 32 | CLOSED_KEY)) {
            SENDLAB_STORE(slot->imp, imp);
            SENDLAB_STORE(slot->word, key);
            return true;
        }
    }
    return false;
}

static void arm64_fill(Class cls, uintptr_t key, IMP imp)
{
    struct arm64_table *table = cls->table;
    if (sendlab_probe(cls, key) || arm64_reopen(table, key, imp))
        return;
    if (!table) {
        table = arm64_publish_empty(cls, FIRST_SLOTS);
    } else if (arm64_is_full(table)) {
        const bool grows = table->capacity < MOST_SLOTS;
        if (!grows && !sendlab_may_discard())
            return;
        table = arm64_publish_empty(cls, table->capacity << grows);
        if (grows)
            sendlab_note_growth();
    }
    uintptr_t index = key;
    while (slot_key(&table->slots[index % table->capacity]))
        index--;
    slot_write(&table->slots[index % table->capacity], (uint32_t)key, imp);
    table->count++;
}

static void arm64_invalidate(Class cls, uintptr_t key)
{
    struct arm64_table *const table = cls->table;
    const IMP old = sendlab_replaced_imp();
    if (!table || !table->count || (old && sendlab_probe(cls, key) != old))
        return;
    sendlab_note_flush();
    if (sendlab_may_discard()) {
        arm64_publish_empty(cls, table->capacity);
        return;
    }
    for (struct slot *slot = table->slots; slot != table->slots + table->capacity; slot++)
        if (slot_key(slot) && slot_key(slot) != CLOSED_KEY)
            SENDLAB_STORE(slot->word, slot->word << 32 | CLOSED_KEY);
}

SENDLAB_BACKEND(.summary = "a cache per class with objc4's arm64 policy: small, and filled fully",
                .choose_key = arm64_choose_key, .attach = arm64_attach, .fill = arm64_fill,
                .invalidate = arm64_invalidate, .detach = arm64_detach, .probes_ancestors = true,
                .reach = SENDLAB_OWN_CLASS);
