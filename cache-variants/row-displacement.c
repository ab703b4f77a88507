/* row-displacement: the table of selectors by classes, with its rows slid over each other until
 * their entries interleave in one master array, after Driesen and Hölzle.
 *
 * A row is a selector's and not a class's, since most such rows are tiny and fill the holes of the
 * rest. An entry is at its row's offset plus its class's number. Entries are added as they are
 * sent. When two collide, the row with fewer moves: into holes if it can, or else to the end. Once
 * the array has grown by half it is packed again, fullest rows first. A hit examines one entry,
 * after three dependent loads. An entry costs 24 bytes and 16 in lists, and holes cost 24 each.
 *
 * Readers: entries move, so each names its class and selector and a probe confirms what it read
 * (see <sendlab/blocks/slot.h>). The length never shrinks, is stored after the array and loaded
 * before. */
#include <sendlab/blocks/placements.h>
#include <sendlab/blocks/slot.h>
#include <sendlab/blocks/sort.h>

SENDLAB_PARAMETER(TRIES, SENDLAB_SHRUNK(256, 2), "Offsets tried before a row goes to the end", 4,
                  16, 64, 256, 1024);

struct master {
    struct owned_slot *entries;
    uint32_t length;
};

SENDLAB_SHARED struct master sendlab_master;
static uint32_t master_end; /* Of the part in use. */
static uint32_t master_count;

/* A class's `word` is its number, and its sendlab_class_data lists the keys of its entries. */
static struct list *free_numbers;

static inline uint32_t row_index(uint32_t offset, Class cls)
{
    return offset + (uint32_t)SENDLAB_LOAD(cls->word);
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uint32_t index = row_index(placement_of(key), cls);
    if (SENDLAB_UNLIKELY(index >= SENDLAB_LOAD(sendlab_master.length)))
        return NULL;
    return owned_slot_read(&SENDLAB_LOAD(sendlab_master.entries)[index], (uintptr_t)cls, key);
}

/* The key whose entry is there, or 0. */
static uint32_t master_key_at(struct master master, uint32_t index)
{
    return index < master.length ? slot_key(&master.entries[index].slot) : 0;
}

static struct owned_slot *master_claim(uint32_t index)
{
    if (index >= sendlab_master.length) {
        const uint32_t length = index + index / 4 + SENDLAB_SHRUNK(64, 1);
        struct owned_slot *const entries =
            block_extend(sendlab_master.entries, sendlab_master.length * sizeof *entries,
                         length * sizeof *entries);
        SENDLAB_STORE(sendlab_master.entries, entries);
        SENDLAB_STORE(sendlab_master.length, length);
        sendlab_note_growth();
    }
    if (index >= master_end)
        master_end = index + 1;
    return &sendlab_master.entries[index];
}

static bool row_fits(uint32_t key, uint32_t offset)
{
    for (uint32_t i = placement_holder_count(key); i-- > 0;)
        if (master_key_at(sendlab_master, row_index(offset, placement_holder(key, i))))
            return false;
    return true;
}

/* A row at the end gets margins, or a growing one would move for every new class. */
static uint32_t row_find_room(uint32_t key)
{
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (uint32_t i = placement_holder_count(key); i-- > 0;) {
        const uint32_t number = row_index(0, placement_holder(key, i));
        lowest = number < lowest ? number : lowest;
        highest = number > highest ? number : highest;
    }
    const uint32_t width = highest - lowest;
    const bool has_holes = master_end > width && master_count < master_end - master_end / 8;
    static uint32_t turn; /* Golden-ratio steps spread the tries evenly. */
    for (uint32_t tries = 0; has_holes && tries < TRIES; tries++) {
        turn += 0x9e3779b9;
        const uint32_t start = (uint32_t)((uint64_t)turn * (master_end - width) >> 32);
        if (row_fits(key, start - lowest))
            return start - lowest;
    }
    const uint32_t start = master_end + (width / 8 < lowest ? width / 8 : lowest);
    master_claim(start + width + width / 8);
    return start - lowest;
}

/* Its entries are in `source`, but for that of a class which is only now joining it. */
static void row_move(uint32_t key, const struct master *source)
{
    const uint32_t offset = row_find_room(key);
    for (uint32_t i = placement_holder_count(key); i-- > 0;) {
        Class cls = placement_holder(key, i);
        const uint32_t old = row_index(placement_of(key), cls);
        if (master_key_at(*source, old) != key || source->entries[old].owner != (uintptr_t)cls)
            continue;
        owned_slot_write(&sendlab_master.entries[row_index(offset, cls)], (uintptr_t)cls, key,
                         source->entries[old].slot.imp);
        slot_clear(&source->entries[old].slot);
    }
    placement_set(key, offset);
}

static int row_compare(const void *first, const void *second)
{
    const uint32_t left = *(const uint32_t *)first;
    const uint32_t right = *(const uint32_t *)second;
    const int fuller = (int)(placement_holder_count(right) - placement_holder_count(left));
    return fuller ? fuller : (int)(left - right);
}

static void master_pack(void)
{
    uint32_t *const keys = sendlab_allocate(placement_last_key * sizeof *keys);
    uint32_t count = 0;
    for (uint32_t key = 1; key <= placement_last_key; key++)
        if (placement_holder_count(key))
            keys[count++] = key;
    sort_in_place(keys, count, sizeof *keys, row_compare);

    /* Through a copy, so that packing leaves no garbage that a probe could be reading. */
    const size_t bytes = sendlab_master.length * sizeof *sendlab_master.entries;
    const struct master old = {block_copy(sendlab_master.entries, bytes, bytes),
                               sendlab_master.length};
    for (uint32_t index = 0; index < master_end; index++)
        slot_clear(&sendlab_master.entries[index].slot);
    master_end = master_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        row_move(keys[i], &old);
        master_count += placement_holder_count(keys[i]);
    }
    sendlab_retire_unread(old.entries);
    sendlab_retire_unread(keys);
}

static void row_fill(Class cls, uintptr_t key, IMP imp)
{
    static uintptr_t next_number;
    static uint32_t pack_at;
    if (sendlab_probe(cls, key))
        return;
    void **const keys = sendlab_class_data(cls);
    if (!*keys)
        SENDLAB_STORE(cls->word, list_count(free_numbers)
                                     ? free_numbers->items[--free_numbers->count].number
                                     : next_number++);
    *keys = list_add(*keys, (union list_item){.number = key});
    placement_add_holder(key, cls);

    const uint32_t index = row_index(placement_of(key), cls);
    const uint32_t rival = master_key_at(sendlab_master, index);
    if (rival && placement_holder_count(rival) < placement_holder_count(key))
        row_move(rival, &sendlab_master);
    else if (rival || index > master_end)
        row_move((uint32_t)key, &sendlab_master);
    owned_slot_write(master_claim(row_index(placement_of(key), cls)), (uintptr_t)cls, (uint32_t)key,
                     imp);
    master_count++;
    if (master_end > pack_at) {
        master_pack();
        pack_at = master_end + master_end / 2;
    }
}

/* With no method, removes the entry. Returns whether it is still there. */
static bool row_update(Class cls, uintptr_t key, Method method)
{
    struct slot *const slot = &sendlab_master.entries[row_index(placement_of(key), cls)].slot;
    if (method) {
        slot_write(slot, (uint32_t)key, method->imp);
    } else {
        slot_clear(slot);
        placement_remove_holder(key, cls);
        master_count--;
    }
    return method != NULL;
}

static void row_invalidate(Class cls, uintptr_t key)
{
    if (key != SENDLAB_ALL_KEYS) {
        if (sendlab_probe(cls, key))
            row_update(cls, key, sendlab_find_method(cls, key));
        return;
    }
    struct list *const keys = *sendlab_class_data(cls);
    for (uint32_t i = list_count(keys); i-- > 0;) {
        const uintptr_t held = keys->items[i].number;
        if (!row_update(cls, held, sendlab_find_method(cls, held)))
            keys->items[i] = keys->items[--keys->count];
    }
}

static void row_detach(Class cls)
{
    struct list *const keys = *sendlab_class_data(cls);
    if (!keys)
        return;
    for (uint32_t i = 0; i < keys->count; i++)
        row_update(cls, keys->items[i].number, NULL);
    sendlab_retire_unread(keys);
    free_numbers = list_add(free_numbers, (union list_item){.number = cls->word});
}

SENDLAB_BACKEND(.summary = "every selector's row, overlaid in one array",
                .choose_key = placement_choose_key, .fill = row_fill, .invalidate = row_invalidate,
                .detach = row_detach, .reach = SENDLAB_OWN_CLASS);
