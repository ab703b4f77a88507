/* linear: no cache. Every send scans the method lists of the class and then of each ancestor.
 *
 * This is dispatch as the language defines it, and what every cache is an optimisation of. A hit
 * costs one comparison for each method passed over, and no memory at all. The class's `word` only
 * says that +initialize has finished, which the first fill reveals. Its `table` is a copy of
 * `superclass`, which a move cuts, so that a probe never follows a class to a new parent.
 *
 * Readers: a list grows only at its end, count last, and a chain only at its head. */
#include <sendlab/backend.h>

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    if (SENDLAB_UNLIKELY(!SENDLAB_LOAD(cls->word)))
        return NULL;
    for (; cls; cls = SENDLAB_LOAD(cls->table)) {
        for (struct objc_method_list *list = SENDLAB_LOAD(cls->methods); list; list = list->next) {
            Method end = list->methods + SENDLAB_LOAD(list->count);
            for (Method method = list->methods; method != end; method++) {
                SENDLAB_STEP();
                if (method->key == key)
                    return SENDLAB_LOAD(method->imp);
            }
        }
    }
    return NULL;
}

static void linear_open(Class cls, uintptr_t key, IMP imp)
{
    (void)key;
    (void)imp;
    for (Class heir = cls; heir; heir = heir->superclass)
        SENDLAB_STORE(heir->table, (void *)heir->superclass);
    SENDLAB_STORE(cls->word, true);
}

static void linear_cut(Class cls, uintptr_t key)
{
    (void)key;
    if (cls->table != cls->superclass)
        SENDLAB_STORE(cls->table, NULL);
}

SENDLAB_BACKEND(.summary = "scans the method lists up the hierarchy; no cache", .fill = linear_open,
                .invalidate = linear_cut, .reach = SENDLAB_ANCESTORS);
