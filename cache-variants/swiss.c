/* swiss: Abseil's Swiss table. Each slot has a control byte with 7 bits of its key's hash, and one
 * vector comparison tests a group of 16, with SSE2 or NEON.
 *
 * So a hit nearly always examines one slot, even in a table that is seven eighths full, and its
 * branches are predicted. It pays with a fourth dependent load and a trip through a vector
 * register, which a messenger would have to choose from those that hold no arguments. A small table
 * is one group with its last slots left off. An entry costs 19 to 39 bytes.
 *
 * Readers: control bytes are only hints, so they are loaded without ordering. A key is written
 * once, after its IMP. */
#define DEFAULT_LOAD_PERCENT 88
#include <sendlab/blocks/growing_table.h>
#include <sendlab/blocks/slot.h>

enum { GROUP_SLOTS = 16, SWISS_EMPTY = 0, SWISS_FULL = 0x80 };

struct swiss_group {
    _Alignas(16) uint8_t controls[GROUP_SLOTS];
    struct slot slots[GROUP_SLOTS];
};

/* swiss_match takes a control byte four times over, and sets a bit for each slot that has it. */
#define SWISS_HINT static inline __attribute__((no_sanitize("thread")))
#ifdef __x86_64__
#include <emmintrin.h>

enum { SWISS_BITS_PER_SLOT = 1 };

SWISS_HINT uint64_t swiss_match(const struct swiss_group *group, uint32_t controls)
{
    const __m128i held = *(const volatile __m128i *)group->controls;
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(held, _mm_set1_epi32((int32_t)controls)));
}
#else
#include <arm_neon.h>

enum { SWISS_BITS_PER_SLOT = 4 };

/* NEON cannot gather one bit from each byte, but a narrowing shift gathers four. */
SWISS_HINT uint64_t swiss_match(const struct swiss_group *group, uint32_t controls)
{
    const uint8x16_t held = *(const volatile uint8x16_t *)group->controls;
    const uint8x16_t equal = vceqq_u8(held, vreinterpretq_u8_u32(vdupq_n_u32(controls)));
    const uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(equal), 4);
    return vget_lane_u64(vreinterpret_u64_u8(nibbles), 0) & UINT64_C(0x1111111111111111);
}
#endif

static inline size_t swiss_first(uint64_t matches)
{
    return (size_t)__builtin_ctzll(matches) / SWISS_BITS_PER_SLOT;
}

/* The high half of a key is its control byte, ready for swiss_match. */
static inline uintptr_t swiss_widen_key(uint32_t key)
{
    const uintptr_t control = (uint8_t)slot_second_hash(key) | SWISS_FULL;
    return control * 0x01010101 << 32 | key;
}

static uintptr_t swiss_choose_key(uint32_t index, uint32_t packed)
{
    return swiss_widen_key((uint32_t)keys_choose(index, packed));
}

/* Groups are visited at triangular offsets, until one has room. */
static inline struct slot *swiss_find(Class cls, uintptr_t key)
{
    const uintptr_t mask = SENDLAB_LOAD(cls->word);
    struct swiss_group *const groups = SENDLAB_LOAD(cls->table);
    for (uintptr_t index = key, stride = 1;; index += stride++) {
        struct swiss_group *const group = &groups[index & mask];
        uint64_t matches = swiss_match(group, (uint32_t)(key >> 32));
        for (; SENDLAB_LIKELY(matches); matches &= matches - 1) {
            SENDLAB_STEP();
            struct slot *const slot = &group->slots[swiss_first(matches)];
            if (SENDLAB_LIKELY((uint32_t)SENDLAB_LOAD(slot->word) == (uint32_t)key))
                return slot;
        }
        if (stride > mask || swiss_match(group, SWISS_EMPTY))
            return NULL;
        SENDLAB_STEP(); /* A full group that was passed over. */
    }
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    struct slot *const slot = swiss_find(cls, key);
    return slot ? slot_lasting_imp(slot) : NULL;
}

static inline struct table_layout table_layout(uint32_t capacity)
{
    const size_t groups = (capacity + GROUP_SLOTS - 1) / GROUP_SLOTS;
    return (struct table_layout){.capacity = capacity,
                                 .alignment = _Alignof(struct swiss_group),
                                 .bytes = groups * GROUP_SLOTS + capacity * sizeof(struct slot),
                                 .mask = groups - 1};
}

static inline struct table_entry table_entry_at(const void *table, uint32_t index)
{
    const struct swiss_group *const groups = table;
    const struct slot *const slot = &groups[index / GROUP_SLOTS].slots[index % GROUP_SLOTS];
    return (struct table_entry){slot_key(slot), slot->imp};
}

static inline struct table_entry table_put(Class cls, struct table_entry entry)
{
    const uintptr_t key = swiss_widen_key(entry.key);
    struct swiss_group *const groups = cls->table;
    struct slot *slot = swiss_find(cls, key);
    for (uintptr_t index = key, stride = 1; !slot; index += stride++) {
        struct swiss_group *const group = &groups[index & cls->word];
        const uint64_t empty = swiss_match(group, SWISS_EMPTY);
        if (empty) {
            slot = &group->slots[swiss_first(empty)];
            SENDLAB_STORE(group->controls[swiss_first(empty)], (uint8_t)(key >> 32));
        }
    }
    slot_write(slot, entry.key, entry.imp);
    return (struct table_entry){0};
}

SENDLAB_BACKEND(.summary = "a Swiss table per class: 16 slots tested at once",
                .choose_key = swiss_choose_key, GROWING_TABLE_HOOKS, .reach = SENDLAB_OWN_CLASS);
