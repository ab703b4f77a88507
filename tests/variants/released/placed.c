/* colouring: a vtable in which selectors that no class has in common share a column, their colour.
 *
 * Colours are chosen as selectors are sent, lowest first. When two of one colour meet in a class,
 * the one that fewer classes hold takes the lowest colour that is free in all of those. A hit
 * examines one entry, after three dependent loads. A class's row runs to its highest colour, at 16
 * bytes a column, so a small class pays for sharing a selector with a large one. To bound that, a
 * row gets no more than MOST_HOLES holes, beyond 8 for each entry; what lies further is not cached.
 *
 * Readers: entries move, so a probe confirms what it read (see <sendlab/blocks/slot.h>). The
 * class's `word`, the row's length, never shrinks, is stored after the row and loaded before it. */
#include <sendlab/blocks/placements.h>
#include <sendlab/blocks/slot.h>

SENDLAB_PARAMETER(MOST_HOLES, SENDLAB_SHRUNK(2048, 4), "Empty columns that any row may have", 32,
                  128, 512, 2048);

struct colour_row {
    uint32_t count;
    uint32_t first_hole; /* None is lower. */
    _Alignas(16) struct slot columns[];
};

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uint32_t colour = placement_of(key);
    if (SENDLAB_UNLIKELY(colour >= SENDLAB_LOAD(cls->word)))
        return NULL;
    struct colour_row *const row = SENDLAB_LOAD(cls->table);
    return slot_read(&row->columns[colour], key);
}

/* The key that has this colour in this class, or 0. */
static uint32_t colour_key_at(Class cls, uint32_t colour)
{
    const struct colour_row *const row = cls->table;
    return colour < cls->word ? slot_key(&row->columns[colour]) : 0;
}

static void colour_extend(Class cls, uintptr_t length)
{
    const size_t header = sizeof(struct colour_row);
    if (cls->table)
        sendlab_note_growth();
    SENDLAB_STORE(cls->table, block_extend(cls->table, header + cls->word * sizeof(struct slot),
                                           header + length * sizeof(struct slot)));
    SENDLAB_STORE(cls->word, length);
}

/* The class is already among the key's holders, and leaves them if its row cannot reach. */
static void colour_enter(Class cls, uint32_t key, uint32_t colour, IMP imp)
{
    struct colour_row *row = cls->table;
    if (colour >= cls->word) {
        if (colour > MOST_HOLES + 9 * row->count) {
            placement_remove_holder(key, cls);
            return;
        }
        colour_extend(cls, (uintptr_t)colour + colour / 4 + 1);
        row = cls->table;
    }
    slot_write(&row->columns[colour], key, imp);
    row->count++;
    while (colour_key_at(cls, row->first_hole))
        row->first_hole++;
}

static IMP colour_vacate(Class cls, uint32_t colour)
{
    struct colour_row *const row = cls->table;
    slot_clear(&row->columns[colour]);
    row->count--;
    if (colour < row->first_hole)
        row->first_hole = colour;
    return row->columns[colour].imp;
}

/* Goes round the holders until all in a row have agreed. */
static uint32_t colour_lowest_free(uint32_t key)
{
    const uint32_t holders = placement_holder_count(key);
    uint32_t colour = 0;
    for (uint32_t i = 0, agreed = 0; agreed < holders; i = (i + 1) % holders) {
        Class cls = placement_holder(key, i);
        const uint32_t first_hole = ((const struct colour_row *)cls->table)->first_hole;
        uint32_t hole = colour > first_hole ? colour : first_hole;
        while (colour_key_at(cls, hole))
            hole++;
        agreed = hole == colour ? agreed + 1 : 1;
        colour = hole;
    }
    return colour;
}

static void colour_change(uint32_t key)
{
    const uint32_t old = placement_of(key);
    const uint32_t colour = colour_lowest_free(key);
    for (uint32_t i = placement_holder_count(key); i-- > 0;) {
        Class cls = placement_holder(key, i);
        if (colour_key_at(cls, old) == key)
            colour_enter(cls, key, colour, colour_vacate(cls, old));
    }
    placement_set(key, colour);
}

static void colour_fill(Class cls, uintptr_t key, IMP imp)
{
    if (sendlab_probe(cls, key))
        return;
    if (!cls->table)
        colour_extend(cls, 1);
    placement_add_holder(key, cls);
    const uint32_t holders = placement_holder_count(key);
    const uint32_t rival = colour_key_at(cls, placement_of(key));
    if (rival && placement_holder_count(rival) < holders)
        colour_change(rival);
    else if (rival || holders == 1)
        colour_change((uint32_t)key);
    colour_enter(cls, (uint32_t)key, placement_of(key), imp);
}

/* With no method, removes the entry. */
static void colour_update(Class cls, uint32_t key, Method method)
{
    struct colour_row *const row = cls->table;
    if (method) {
        slot_write(&row->columns[placement_of(key)], key, method->imp);
    } else {
        colour_vacate(cls, placement_of(key));
        placement_remove_holder(key, cls);
    }
}

static void colour_invalidate(Class cls, uintptr_t key)
{
    if (key != SENDLAB_ALL_KEYS) {
        if (sendlab_probe(cls, key))
            colour_update(cls, (uint32_t)key, sendlab_find_method(cls, key));
        return;
    }
    for (uint32_t colour = 0; colour < cls->word; colour++) {
        const uint32_t held = colour_key_at(cls, colour);
        if (held)
            colour_update(cls, held, sendlab_find_method(cls, held));
    }
}

static void colour_detach(Class cls)
{
    for (uint32_t colour = 0; colour < cls->word; colour++)
        if (colour_key_at(cls, colour))
            colour_update(cls, colour_key_at(cls, colour), NULL);
    sendlab_retire(cls->table);
}

SENDLAB_BACKEND(.summary = "a vtable whose columns are shared by selectors that never meet",
                .choose_key = placement_choose_key, .fill = colour_fill,
                .invalidate = colour_invalidate, .detach = colour_detach);
