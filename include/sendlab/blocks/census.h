/* The table of all selectors by all classes, as a whole-program layout needs it. For hooks only.
 *
 * Classes are numbered depth first, so those that inherit a method have consecutive numbers. A
 * selector's row lists the classes that answer it. Keys must count from 1, as they do by default.
 * Each class's `word` is its place in the list of classes. */
#ifndef SENDLAB_BLOCKS_CENSUS_H
#define SENDLAB_BLOCKS_CENSUS_H

#include <sendlab/blocks/sort.h>

/* Classes that come after this many entries are left out. */
enum { CENSUS_MOST_ENTRIES = SENDLAB_SHRUNK(1 << 22, 1 << 14) };

struct census_row {
    uint32_t key, count;
    uint32_t *classes; /* Their numbers, rising. */
};

struct census {
    uint32_t class_count, row_count, entry_count;
    uint32_t key_limit;      /* Every row's key is below it. */
    Class *classes;          /* By number. */
    struct census_row *rows; /* The fullest first. */
};

/* Zeros that last until the hook returns. */
static inline void *census_scratch(size_t count, size_t size)
{
    void *const block = sendlab_allocate(count * size);
    sendlab_retire_unread(block);
    return block;
}

static inline void census_number_classes(struct census *census, Class const *all, uint32_t count)
{
    /* These hold places plus one. The place `count` stands for the parent of the roots. */
    uint32_t *const first_child = census_scratch(count + 1, sizeof(uint32_t));
    uint32_t *const next_sibling = census_scratch(count, sizeof(uint32_t));
    for (uint32_t place = count; place-- > 0;) {
        const uintptr_t parent = all[place]->superclass ? all[place]->superclass->word : count;
        next_sibling[place] = first_child[parent];
        first_child[parent] = place + 1;
    }
    census->classes = census_scratch(count, sizeof(Class));
    for (uint32_t next = first_child[count]; next;) {
        Class cls = census->classes[census->class_count++] = all[next - 1];
        for (next = first_child[cls->word]; !next && cls; cls = cls->superclass)
            next = next_sibling[cls->word];
    }
}

/* Counts the class in each row that it belongs to, and lists it too once the rows have room. */
static inline void census_enter(struct census *census, uint32_t number, uint32_t *last_entered)
{
    for (Class owner = census->classes[number]; owner; owner = owner->superclass)
        for (struct objc_method_list *list = owner->methods; list; list = list->next)
            for (Method method = list->methods; method < list->methods + list->count; method++) {
                struct census_row *const row = &census->rows[method->key];
                if (last_entered[method->key] == number + 1)
                    continue;
                last_entered[method->key] = number + 1;
                if (row->classes)
                    row->classes[row->count] = number;
                row->count++;
                census->entry_count++;
            }
}

static inline void census_enter_all(struct census *census)
{
    uint32_t *const last_entered = census_scratch(census->key_limit, sizeof(uint32_t));
    uint32_t number = 0;
    census->entry_count = 0;
    while (number < census->class_count && census->entry_count < CENSUS_MOST_ENTRIES)
        census_enter(census, number++, last_entered);
    census->class_count = number;
}

/* Rows with the same classes stay together, which helps a search that goes on from the last. */
static inline int census_compare_rows(const void *first, const void *second)
{
    const struct census_row *const left = first, *const right = second;
    if (left->count != right->count)
        return (int)(right->count - left->count);
    return (int)(left->classes[0] != right->classes[0] ? left->classes[0] - right->classes[0]
                                                       : left->key - right->key);
}

static inline struct census census_take(Class const *all, uint32_t count, uint32_t key_limit)
{
    struct census census = {.key_limit = key_limit,
                            .rows = census_scratch(key_limit, sizeof(struct census_row))};
    census_number_classes(&census, all, count);
    census_enter_all(&census);
    uint32_t *room = census_scratch(census.entry_count, sizeof *room);
    for (uint32_t key = 0; key < key_limit; key++) {
        const uint32_t holders = census.rows[key].count;
        census.rows[key] = (struct census_row){key, 0, room};
        room += holders;
    }
    census_enter_all(&census);
    for (uint32_t key = 0; key < key_limit; key++)
        if (census.rows[key].count)
            census.rows[census.row_count++] = census.rows[key];
    sort_in_place(census.rows, census.row_count, sizeof *census.rows, census_compare_rows);
    return census;
}

#endif
