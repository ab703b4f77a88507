/* Each name's typed records, which only ever get a new head. */
#include "runtime/selector/selector.h"

#include "runtime/base/fatal.h"

#include <string.h>

struct typed_record {
    struct objc_selector selector;
    struct typed_record *next;
    struct typed_record *other_spellings; /* Only their strings are used. */
};

/* Compiled records whose types have not been looked at. Most programs never ask which types a name
 * has, and comparing them all would slow every start. */
struct unread_records {
    struct unread_records *next;
    char *records;
    size_t count;
    size_t stride;
};

static struct unread_records *unread_batches;

/* A number inside brackets is a length or a name, and matters. */
static bool same_but_for_offsets(const char *first, const char *second)
{
    for (int32_t depth = 0;; first++, second++) {
        if (depth == 0) {
            first = objc_skip_offset(first);
            second = objc_skip_offset(second);
        }
        if (*first != *second || !*first)
            return *first == *second;
        depth += *first == '{' || *first == '[' || *first == '(';
        depth -= *first == '}' || *first == ']' || *first == ')';
    }
}

static struct typed_record *find_record(struct selector_family *family, const char *types)
{
    struct typed_record *record = SENDLAB_LOAD(family->typed);
    while (record && strcmp(record->selector.types, types) != 0 &&
           !same_but_for_offsets(record->selector.types, types))
        record = record->next;
    return record;
}

static struct typed_record *push_record(struct typed_record **list, uintptr_t key,
                                        const char *types, enum string_lifetime lifetime)
{
    struct typed_record *const record = pool_take(sizeof *record);
    record->selector.key = key;
    record->selector.types = lifetime == LASTING ? types : memory_copy_string(types);
    record->next = *list;
    SENDLAB_STORE(*list, record);
    return record;
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): every key in use has a family.
static struct typed_record *intern_record(struct selector_family *family, const char *types,
                                          enum string_lifetime lifetime)
{
    struct typed_record *const known = find_record(family, types);
    return known ? known : push_record(&family->typed, family->untyped.key, types, lifetime);
}

static SEL intern(struct selector_family *family, const char *types, enum string_lifetime lifetime)
{
    return types ? &intern_record(family, types, lifetime)->selector : &family->untyped;
}
// NOLINTEND(clang-analyzer-core.NullDereference)

SEL selector_adopt(const char *name, const char *types)
{
    return intern(selector_family_intern(name, LASTING), types, LASTING);
}

SEL selector_with_types(uintptr_t key, const char *types)
{
    return intern(map_get(selectors_by_key, key), types, BORROWED);
}

const char *selector_lasting_types(uintptr_t key, const char *types)
{
    if (!types)
        return NULL;
    struct typed_record *const record =
        intern_record(map_get(selectors_by_key, key), types, BORROWED);
    if (strcmp(record->selector.types, types) == 0)
        return record->selector.types;
    for (const struct typed_record *other = record->other_spellings; other; other = other->next)
        if (strcmp(other->selector.types, types) == 0)
            return other->selector.types;
    return push_record(&record->other_spellings, key, types, BORROWED)->selector.types;
}

static struct objc_selector *record_at(const struct unread_records *batch, size_t index)
{
    return (struct objc_selector *)(batch->records + index * batch->stride);
}

_Static_assert(offsetof(struct objc_method, types) == offsetof(struct objc_selector, types),
               "a method starts as a selector does");

void selectors_adopt(void *records, size_t count, size_t stride)
{
    struct unread_records *const batch = pool_take(sizeof *batch);
    *batch = (struct unread_records){unread_batches, records, count, stride};
    for (size_t i = 0; i < count; i++) {
        struct objc_selector *const record = record_at(batch, i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the compiler put a name in this word.
        record->key = selector_family_intern((const char *)record->key, LASTING)->untyped.key;
    }
    SENDLAB_STORE(unread_batches, batch);
}

/* Not with the lock held. */
static void read_compiled_types(void)
{
    if (!SENDLAB_LOAD(unread_batches))
        return;
    runtime_lock();
    while (unread_batches) {
        struct unread_records *const batch = unread_batches;
        for (size_t i = 0; i < batch->count; i++) {
            SEL record = record_at(batch, i);
            intern(map_get(selectors_by_key, record->key), record->types, LASTING);
        }
        SENDLAB_STORE(unread_batches, batch->next);
        pool_return(batch, sizeof *batch);
    }
    runtime_unlock();
}

SEL sel_registerTypedName(const char *name, const char *types)
{
    if (!name || !types)
        return sel_registerName(name);
    struct selector_family *const family = selector_family_named(name);
    const struct typed_record *const known = family ? find_record(family, types) : NULL;
    if (known)
        return &known->selector;
    /* A compiler's spelling comes first. */
    if (family)
        read_compiled_types();
    runtime_lock();
    SEL selector = intern(selector_family_intern(name, BORROWED), types, BORROWED);
    runtime_unlock();
    return selector;
}

SEL sel_getTypedSelector(const char *name)
{
    read_compiled_types();
    struct selector_family *const family = name ? selector_family_named(name) : NULL;
    const struct typed_record *const first = family ? SENDLAB_LOAD(family->typed) : NULL;
    return first && !first->next ? &first->selector : NULL;
}

/* Appends the family's records to `list`, or only counts them while `list` is NULL. */
static uint32_t append_records(SEL *list, uint32_t length, const struct selector_family *family)
{
    for (const struct typed_record *record = family->typed; record; record = record->next) {
        if (list)
            list[length] = &record->selector;
        length++;
    }
    if (list)
        list[length] = &family->untyped;
    return length + 1;
}

static uint32_t list_records(SEL *list, const char *name)
{
    if (name) {
        const struct selector_family *const family = selector_family_named(name);
        return family ? append_records(list, 0, family) : 0;
    }
    uint32_t length = 0;
    MAP_FOR_EACH (slot, selectors_by_key)
        length = append_records(list, length, slot->value);
    return length;
}

/* The records of one name, or of every name for NULL. */
static SEL *copy_records(const char *name, unsigned int *count)
{
    read_compiled_types();
    runtime_lock();
    SEL *const list = list_for_caller(list_records(NULL, name), sizeof(SEL), count);
    list_records(list, name);
    runtime_unlock();
    return list;
}

SEL *sel_copyTypedSelectorList(const char *name, unsigned int *count)
{
    return name ? copy_records(name, count) : list_for_caller(0, sizeof(SEL), count);
}

SEL *sel_copyList(unsigned int *count)
{
    return copy_records(NULL, count);
}
