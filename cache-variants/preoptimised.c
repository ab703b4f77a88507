/* preoptimised: the constant caches that Apple builds ahead for the classes of its system
 * libraries. It follows that design; it is not that code.
 *
 * A class's table has its own methods, and its nearest ancestors' while they are few, in entries of
 * 8 bytes. A shift and a mask are searched for under which none collide, so a table takes one
 * probe. What it lacks is looked for in the table of the next ancestor, its fallback. A change that
 * makes a table wrong gives that class, and all that fall back on it, objc4's ordinary cache for
 * good. So does a search that fails, or a method that lies out of an entry's reach.
 *
 * Two things differ. Apple builds the tables with the system, and here a class's first message
 * does. Apple's linker also places the selectors to suit the tables, and here keys are dealt out in
 * order, so the tables are much sparser.
 *
 * Readers: a table never changes. The class's `word` is its address with the low bit set, or else
 * the ordinary cache's mask. */
#define DEFAULT_KEYS DENSE
#include <sendlab/blocks/objc4_cache.h>

SENDLAB_PARAMETER(MERGED_METHODS, SENDLAB_SHRUNK(32, 4), "Methods up to which ancestors are merged",
                  0, 16, 32, 64, 256);
SENDLAB_PARAMETER(MOST_SPARSENESS, SENDLAB_SHRUNK(64, 2), "Slots that a method may cost", 4, 16, 64,
                  256);

SENDLAB_COUNTER(constant_tables, "Constant tables built");
SENDLAB_COUNTER(unbuildable_classes, "Classes that could have no constant table");
SENDLAB_COUNTER(reverted_classes, "Classes that a change sent back to an ordinary cache");

enum { IS_CONSTANT = 1, KEY_BITS = 26, SHIFTS = 10 };

struct constant_table {
    const struct constant_table *fallback;
    Class fallback_class;
    uintptr_t base; /* What the offsets count from. */
    uint32_t shift, mask;
    uint64_t entries[]; /* A signed offset above a key. */
};

/* In a class's sendlab_class_data, in place of a table. */
static struct constant_table ordinary_for_good;

static inline uint64_t constant_key(uintptr_t key)
{
    return key / CLASS_CACHE_BUCKET_BYTES;
}

static inline IMP constant_imp(const struct constant_table *table, uint64_t entry)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the entry is compressed.
    return (IMP)(table->base + (uintptr_t)((int64_t)entry >> KEY_BITS));
}

static inline IMP constant_search(const struct constant_table *table, uint64_t key)
{
    do {
        SENDLAB_STEP();
        const uint64_t entry = table->entries[key >> table->shift & table->mask];
        if (SENDLAB_LIKELY(entry % (1 << KEY_BITS) == key))
            return constant_imp(table, entry);
        table = table->fallback;
    } while (table);
    return NULL;
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    const uintptr_t word = SENDLAB_LOAD(cls->word);
    if (!(word & IS_CONSTANT))
        return class_cache_probe_with(cls, word, key);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the word is a tagged pointer.
    return constant_search((const struct constant_table *)(word - IS_CONSTANT), constant_key(key));
}

/* NULL until it is built. An ancestor's may be built before +initialize lets its own probes see it.
 */
static struct constant_table *constant_table_of(Class cls)
{
    return cls ? *sendlab_class_data(cls) : NULL;
}

/* The first ancestor that is not merged into the class's table, or Nil. */
static Class constant_fallback_of(Class cls, size_t *most_methods)
{
    *most_methods = 0;
    for (Class owner = cls; owner; owner = owner->superclass) {
        size_t count = *most_methods;
        for (const struct objc_method_list *list = owner->methods; list; list = list->next)
            count += (size_t)list->count;
        if (owner != cls && count > MERGED_METHODS)
            return owner;
        *most_methods = count;
    }
    return Nil;
}

struct selection {
    size_t count;
    Method methods[];
};

static struct selection *constant_select(Class cls, Class fallback, size_t most_methods)
{
    struct selection *const chosen =
        sendlab_allocate(sizeof *chosen + most_methods * sizeof(Method));
    for (Class owner = cls; owner != fallback; owner = owner->superclass)
        for (struct objc_method_list *list = owner->methods; list; list = list->next)
            for (Method method = list->methods; method < list->methods + list->count; method++)
                if (sendlab_find_method(cls, method->key) == method)
                    chosen->methods[chosen->count++] = method;
    return chosen;
}

/* Writes the entries, unless two collide or one does not fit. */
static bool constant_arrange(struct constant_table *table, const struct selection *chosen)
{
    for (const Method *method = chosen->methods; method < chosen->methods + chosen->count;
         method++) {
        const uint64_t key = constant_key((*method)->key);
        uint64_t *const entry = &table->entries[key >> table->shift & table->mask];
        const bool is_free = !*entry;
        *entry = ((uintptr_t)(*method)->imp - table->base) << KEY_BITS | key;
        if (!is_free || key >> KEY_BITS || constant_imp(table, *entry) != (*method)->imp) {
            for (const Method *done = chosen->methods; done <= method; done++)
                table->entries[constant_key((*done)->key) >> table->shift & table->mask] = 0;
            return false;
        }
    }
    return true;
}

/* The smallest that any shift allows, or NULL. */
static struct constant_table *constant_build(const struct selection *chosen)
{
    for (size_t slots = 1; slots <= (chosen->count + 1) * MOST_SPARSENESS; slots *= 2) {
        if (slots < chosen->count)
            continue;
        struct constant_table *const table =
            sendlab_allocate(sizeof *table + slots * sizeof *table->entries);
        table->base = chosen->count ? (uintptr_t)chosen->methods[0]->imp : 0;
        table->mask = (uint32_t)slots - 1;
        for (table->shift = 0; table->shift < SHIFTS; table->shift++)
            if (constant_arrange(table, chosen))
                return table;
        sendlab_retire_unread(table);
    }
    return NULL;
}

/* Its fallback has been settled. */
static void constant_settle(Class cls, Class fallback, size_t most_methods)
{
    struct constant_table *table = NULL;
    if (constant_table_of(fallback) != &ordinary_for_good) {
        struct selection *const chosen = constant_select(cls, fallback, most_methods);
        table = constant_build(chosen);
        sendlab_retire_unread(chosen);
    }
    if (table) {
        table->fallback = constant_table_of(fallback);
        table->fallback_class = fallback;
        SENDLAB_COUNT(constant_tables);
    } else {
        SENDLAB_COUNT(unbuildable_classes);
    }
    *sendlab_class_data(cls) = table ? table : &ordinary_for_good;
}

static void constant_fill(Class cls, uintptr_t key, IMP imp)
{
    while (!constant_table_of(cls)) {
        size_t most_methods = 0;
        Class highest = cls, fallback = constant_fallback_of(cls, &most_methods);
        while (fallback && !constant_table_of(fallback)) {
            highest = fallback;
            fallback = constant_fallback_of(highest, &most_methods);
        }
        constant_settle(highest, fallback, most_methods);
    }
    if (constant_table_of(cls) == &ordinary_for_good)
        objc4_cache_fill(cls, key, imp);
    else
        SENDLAB_STORE(cls->word, (uintptr_t)constant_table_of(cls) + IS_CONSTANT);
}

/* All who fall back on a retired table are descendants, whose turns come before it can be freed. */
static void constant_invalidate(Class cls, uintptr_t key)
{
    struct constant_table *const table = constant_table_of(cls);
    if (table == &ordinary_for_good)
        class_cache_empty(cls, key);
    if (!table || table == &ordinary_for_good)
        return;
    if (key != SENDLAB_ALL_KEYS && constant_table_of(table->fallback_class) != &ordinary_for_good &&
        constant_search(table, constant_key(key)) == sendlab_find_method(cls, key)->imp)
        return;
    SENDLAB_STORE(cls->word, (uintptr_t)0);
    *sendlab_class_data(cls) = &ordinary_for_good;
    sendlab_retire_from(cls, table);
    SENDLAB_COUNT(reverted_classes);
    sendlab_note_flush();
}

SENDLAB_BACKEND(.summary = "Apple's constant caches: one probe for each table, until a change",
                .choose_key = class_cache_choose_key, .attach = class_cache_attach,
                .fill = constant_fill, .invalidate = constant_invalidate,
                .detach = class_cache_detach, .reach = SENDLAB_ANCESTORS);
