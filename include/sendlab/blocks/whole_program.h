/* One array for all classes and selectors, laid out from the whole program at once. Each class has
 * a start and each selector a place, and their entry is at the sum. The back end chooses them, in
 *
 *     static void layout_arrange(const struct census *census, uint32_t *starts, uint32_t *places);
 *
 * so that no two classes have one start, and no two entries one slot. An entry then need only say
 * which selector it is for. It costs 16 bytes, whether or not it is ever sent.
 *
 * The first send lays out all that is loaded, and a class's first send writes its entries. A method
 * that is replaced is patched in place, and one that is added takes its slot if that is free. What
 * has no slot, such as a new class, misses until its misses have cost a fair part of a new layout,
 * and then everything is laid out again. Among threads an old layout cannot be freed, so after the
 * first few, that also waits for the number of classes to double.
 *
 * Readers: a slot belongs to one key for good, which is written after its IMP. The class's `table`
 * is the slot at its start, and counts only while it points into the present layout. */
#ifndef SENDLAB_BLOCKS_WHOLE_PROGRAM_H
#define SENDLAB_BLOCKS_WHOLE_PROGRAM_H

#include <sendlab/blocks/census.h>

SENDLAB_COUNTER(layouts, "Layouts made of the whole program");
SENDLAB_COUNTER(entries_laid_out, "Entries placed, in all of those");
SENDLAB_COUNTER(slots_laid_out, "Slots that they took, holes included");

/* A miss costs about as much as placing this many entries does. */
enum { LAYOUT_ENTRIES_FOR_A_MISS = 8 };

struct layout_slot {
    uintptr_t key;
    IMP imp; /* NULL once the class has lost the method. */
};

struct layout {
    struct layout_slot *slots;
    uintptr_t bytes; /* Of the slots. */
    uintptr_t key_limit;
    uint32_t class_count, patience; /* Misses to bear before the next layout. */
    uint32_t places[];              /* By key. The slots follow. */
};

SENDLAB_SHARED struct layout *sendlab_layout;

/* A class's sendlab_class_data is the slot at its start, or NULL if it has none. */
static struct layout_program {
    Class *classes;
    uint32_t count, capacity, key_limit;
} layout_program;

static void layout_arrange(const struct census *census, uint32_t *starts, uint32_t *places);

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const struct layout *const layout = SENDLAB_LOAD(sendlab_layout);
    struct layout_slot *const start = SENDLAB_LOAD(cls->table);
    SENDLAB_STEP();
    if (SENDLAB_UNLIKELY((uintptr_t)start - (uintptr_t)layout->slots >= layout->bytes ||
                         key >= layout->key_limit))
        return NULL;
    struct layout_slot *const slot = start + layout->places[key];
    return SENDLAB_LIKELY(SENDLAB_LOAD(slot->key) == key) ? SENDLAB_LOAD(slot->imp) : NULL;
}

static inline uint32_t layout_highest(const uint32_t *numbers, uint32_t count)
{
    uint32_t highest = 0;
    for (uint32_t i = 0; i < count; i++)
        highest = numbers[i] > highest ? numbers[i] : highest;
    return highest;
}

static inline void layout_make(void)
{
    const struct layout_program *const program = &layout_program;
    const struct census census = census_take(program->classes, program->count, program->key_limit);
    uint32_t *const starts = census_scratch(census.class_count, sizeof *starts);
    uint32_t *const places = census_scratch(census.key_limit, sizeof *places);
    layout_arrange(&census, starts, places);

    const size_t length = (size_t)layout_highest(starts, census.class_count) +
                          layout_highest(places, census.key_limit) + 1;
    const size_t head = (sizeof(struct layout) + census.key_limit * sizeof *places + 15) / 16 * 16;
    char *const block = sendlab_allocate(head + length * sizeof(struct layout_slot));
    struct layout *const layout = (void *)block;
    *layout = (struct layout){(void *)(block + head), length * sizeof(struct layout_slot),
                              census.key_limit, program->count,
                              (census.entry_count + census.key_limit + program->count) /
                                  LAYOUT_ENTRIES_FOR_A_MISS};
    memcpy(layout->places, places, census.key_limit * sizeof *places);

    for (uint32_t place = 0; place < program->count; place++) {
        SENDLAB_STORE(program->classes[place]->table, NULL);
        *sendlab_class_data(program->classes[place]) = NULL;
    }
    for (uint32_t number = 0; number < census.class_count; number++)
        *sendlab_class_data(census.classes[number]) = layout->slots + starts[number];
    sendlab_retire(sendlab_layout);
    SENDLAB_STORE(sendlab_layout, layout);
    sendlab_note_growth();
    SENDLAB_COUNT(layouts);
    SENDLAB_ADD(entries_laid_out, census.entry_count);
    SENDLAB_ADD(slots_laid_out, length);
}

/* Where the entry belongs, whoever has that slot now; or NULL. */
static inline struct layout_slot *layout_slot_for(Class cls, uintptr_t key)
{
    struct layout_slot *const start = *sendlab_class_data(cls);
    return start && key < sendlab_layout->key_limit ? start + sendlab_layout->places[key] : NULL;
}

static inline void layout_write(Class cls, Method method, void *unused)
{
    (void)unused;
    struct layout_slot *const slot = layout_slot_for(cls, method->key);
    if (!slot || (slot->key && slot->key != method->key))
        return;
    SENDLAB_STORE(slot->imp, method->imp);
    SENDLAB_STORE(slot->key, method->key);
}

static inline void layout_open(Class cls)
{
    if (cls->table || !*sendlab_class_data(cls))
        return;
    sendlab_visit_methods(cls, layout_write, NULL);
    SENDLAB_STORE(cls->table, *sendlab_class_data(cls));
}

static inline void layout_fill(Class cls, uintptr_t key, IMP imp)
{
    (void)imp;
    layout_open(cls);
    if (sendlab_probe(cls, key))
        return;
    if (sendlab_layout->patience) {
        sendlab_layout->patience--;
    } else if (sendlab_may_discard() || layout_program.count >= 2 * sendlab_layout->class_count) {
        layout_make();
        layout_open(cls);
    }
}

static inline void layout_invalidate(Class cls, uintptr_t key)
{
    if (!cls->table)
        return;
    if (key != SENDLAB_ALL_KEYS) {
        layout_write(cls, sendlab_find_method(cls, key), NULL);
        return;
    }
    SENDLAB_STORE(cls->table, NULL);
    for (uintptr_t each = 1; each < sendlab_layout->key_limit; each++)
        if (layout_slot_for(cls, each)->key == each)
            SENDLAB_STORE(layout_slot_for(cls, each)->imp, NULL);
    sendlab_note_flush();
}

static inline uintptr_t layout_choose_key(uint32_t index, uint32_t packed)
{
    (void)packed;
    layout_program.key_limit = index + 1;
    return index;
}

static inline void layout_attach(Class cls)
{
    struct layout_program *const program = &layout_program;
    if (!sendlab_layout)
        SENDLAB_STORE(sendlab_layout, (struct layout *)sendlab_allocate(sizeof(struct layout)));
    if (program->count == program->capacity) {
        program->capacity = 2 * program->capacity + 2;
        Class *const classes = sendlab_allocate(program->capacity * sizeof(Class));
        if (program->count)
            memcpy(classes, program->classes, program->count * sizeof(Class));
        sendlab_retire_unread(program->classes);
        program->classes = classes;
    }
    cls->word = program->count++;
    program->classes[cls->word] = cls;
}

static inline void layout_detach(Class cls)
{
    Class last = layout_program.classes[--layout_program.count];
    layout_program.classes[cls->word] = last;
    last->word = cls->word;
}

#define WHOLE_PROGRAM_HOOKS                                                                        \
    .choose_key = layout_choose_key, .attach = layout_attach, .fill = layout_fill,                 \
    .invalidate = layout_invalidate, .detach = layout_detach, .reach = SENDLAB_OWN_CLASS

#endif
