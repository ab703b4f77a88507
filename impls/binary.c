/* binary: no cache. Every send makes a binary search of each class up the hierarchy.
 *
 * objc4 sorts each method list, but starts a new list for every method added at run time, and so
 * falls back to a scan. Here a class has one sorted array of all its own methods, however they
 * came. A hit costs log2(methods) branch-free steps for each class passed, and 16 bytes a method.
 * The array points to the Methods, so a swizzle leaves it alone; an addition or a move drops it,
 * and the next miss sorts again. The class's `word` says that +initialize has finished.
 *
 * Readers: an array never changes once it is published. */
#include <sendlab/blocks/sort.h>

struct binary_entry {
    uintptr_t key;
    Method method;
};

struct binary_array {
    uint32_t count;
    /* An addition changes this or the first list itself, which is kept as sendlab_class_data. */
    int32_t first_list_count;
    Class parent;
    struct binary_entry entries[];
};

static inline Method binary_search(const struct binary_array *array, uintptr_t key)
{
    const struct binary_entry *entry = array->entries;
    uint32_t count = array->count;
    if (count == 0)
        return NULL;
    for (; count > 1; count -= count / 2) {
        SENDLAB_STEP();
        entry += entry[count / 2].key <= key ? count / 2 : 0;
    }
    SENDLAB_STEP();
    return entry->key == key ? entry->method : NULL;
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    if (SENDLAB_UNLIKELY(!SENDLAB_LOAD(cls->word)))
        return NULL;
    while (cls) {
        const struct binary_array *const array = SENDLAB_LOAD(cls->table);
        if (SENDLAB_UNLIKELY(!array))
            return NULL;
        Method method = binary_search(array, key);
        if (method)
            return SENDLAB_LOAD(method->imp);
        cls = array->parent;
    }
    return NULL;
}

static int binary_compare(const void *first, const void *second)
{
    const uintptr_t left = ((const struct binary_entry *)first)->key;
    const uintptr_t right = ((const struct binary_entry *)second)->key;
    return (left > right) - (left < right);
}

static struct binary_array *binary_sort(Class cls)
{
    uint32_t count = 0;
    for (const struct objc_method_list *list = cls->methods; list; list = list->next)
        count += (uint32_t)list->count;
    struct binary_array *const array =
        sendlab_allocate(sizeof *array + count * sizeof(struct binary_entry));
    array->parent = cls->superclass;
    *sendlab_class_data(cls) = cls->methods;
    array->first_list_count = cls->methods ? cls->methods->count : 0;

    for (struct objc_method_list *list = cls->methods; list; list = list->next)
        for (Method method = list->methods; method != list->methods + list->count; method++)
            array->entries[array->count++] = (struct binary_entry){method->key, method};
    sort_in_place(array->entries, count, sizeof(struct binary_entry), binary_compare);

    /* Where a category repeats a key, a search ends on the last entry: make that the winner. */
    for (struct binary_entry *entry = array->entries + 1; entry < array->entries + count; entry++)
        if (entry->key == entry[-1].key)
            entry->method = sendlab_find_method(cls, entry->key);
    return array;
}

static void binary_fill(Class cls, uintptr_t key, IMP imp)
{
    (void)key;
    (void)imp;
    for (Class owner = cls; owner; owner = owner->superclass)
        if (!owner->table)
            SENDLAB_STORE(owner->table, (void *)binary_sort(owner));
    SENDLAB_STORE(cls->word, true);
}

static void binary_drop(Class cls)
{
    sendlab_retire_from(cls, cls->table);
    SENDLAB_STORE(cls->table, NULL);
}

static void binary_invalidate(Class cls, uintptr_t key)
{
    (void)key;
    const struct binary_array *const array = cls->table;
    if (array && (array->parent != cls->superclass || *sendlab_class_data(cls) != cls->methods ||
                  (cls->methods && array->first_list_count != cls->methods->count))) {
        binary_drop(cls);
        sendlab_note_flush();
    }
}

SENDLAB_BACKEND(.summary = "binary search of each class's sorted methods; no cache",
                .fill = binary_fill, .invalidate = binary_invalidate, .detach = binary_drop,
                .reach = SENDLAB_ANCESTORS);
