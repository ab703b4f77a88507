/* An eager cache: a class's first miss builds an array of all that it can answer, indexed by key.
 */
#include <sendlab/backend.h>

struct row {
    uintptr_t length;
    IMP imps[];
};

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    struct row *const row = SENDLAB_LOAD(cls->table);
    SENDLAB_STEP();
    return SENDLAB_LIKELY(row && key < row->length) ? SENDLAB_LOAD(row->imps[key]) : NULL;
}

static void measure(Class cls, Method method, void *length)
{
    (void)cls;
    if (method->key >= *(uintptr_t *)length)
        *(uintptr_t *)length = method->key + 1;
}

static void copy(Class cls, Method method, void *row)
{
    (void)cls;
    ((struct row *)row)->imps[method->key] = method->imp;
}

static void fill(Class cls, uintptr_t key, IMP imp)
{
    (void)key;
    (void)imp;
    if (cls->table)
        return;
    uintptr_t length = 0;
    sendlab_visit_methods(cls, measure, &length);
    struct row *const row = sendlab_allocate(sizeof *row + length * sizeof(IMP));
    row->length = length;
    sendlab_visit_methods(cls, copy, row);
    SENDLAB_STORE(cls->table, (void *)row);
}

static void invalidate(Class cls, uintptr_t key)
{
    struct row *const row = cls->table;
    if (row && key != SENDLAB_ALL_KEYS && key < row->length) {
        SENDLAB_STORE(row->imps[key], sendlab_find_method(cls, key)->imp);
        return;
    }
    sendlab_retire_from(cls, row);
    SENDLAB_STORE(cls->table, NULL);
}

SENDLAB_BACKEND(.summary = "a whole row for each class, at its first miss", .fill = fill,
                .invalidate = invalidate, .reach = SENDLAB_OWN_CLASS);
