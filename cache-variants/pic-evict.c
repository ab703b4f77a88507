/* pic-evict: `pic`, but a full site evicts its oldest entry and never turns megamorphic.
 *
 * A site whose receivers change over time thus keeps hitting in its own few entries, where `pic`
 * gives up for good. One that keeps seeing more than ENTRIES classes takes the lock again and
 * again. The cell, the order of search, the cache in the class and the handling of changes are
 * `pic`'s, so this and `pic-c` measure the policy alone. Recency would cost each hit a store.
 *
 * Readers: the list of other entries changes only in its IMPs; anything more publishes a copy. The
 * first entry is given to another pair only while it is closed and a new list is published, so a
 * hit on it confirms that the list is the same. A list that a reader holds is not freed, so its
 * address cannot return. That second load is what eviction adds to a hit. Once no more lists
 * may be discarded, a site that would replace its list gets a shared empty one for good, and uses
 * the class's cache. */
#include <sendlab/blocks/inline_cache.h>

SENDLAB_PARAMETER(ENTRIES, SENDLAB_SHRUNK(4, 3), "Entries before a site evicts", 1, 2, 4, 8, 16);

_Static_assert(ENTRIES >= 1, "ENTRIES is at least 1");

struct evict_cell {
    struct site_entry first;
    struct site_entry *others; /* Ends with a Nil class. */
} __attribute__((aligned(32)));
#define SENDLAB_CELL struct evict_cell

/* A cell's entries, oldest first, with room for one too many. */
struct evict_queue {
    uint32_t count;
    struct site_entry entries[ENTRIES + 1];
};

SENDLAB_SHARED struct site_entry sendlab_frozen_list;

static inline IMP sendlab_probe_cell(struct evict_cell *cell, Class cls, SEL selector)
{
    struct site_entry *entry = SENDLAB_LOAD(cell->others);
    if (SENDLAB_LIKELY(site_entry_matches(&cell->first, cls, selector))) {
        const IMP imp = site_entry_imp(&cell->first);
        return SENDLAB_LIKELY(SENDLAB_LOAD(cell->others) == entry) ? imp : NULL;
    }
    for (; entry && entry->cls; entry++)
        if (site_entry_matches(entry, cls, selector))
            return site_entry_imp(entry);
    return entry == &sendlab_frozen_list ? class_cache_probe(cls, selector->key) : NULL;
}

static bool evict_is_open(const struct site_entry *entry)
{
    return entry->cls && (uintptr_t)entry->cls % 2 == 0;
}

static void evict_gather(const struct evict_cell *cell, Class dropped, struct evict_queue *queue)
{
    queue->count = 0;
    if (evict_is_open(&cell->first) && cell->first.cls != dropped)
        queue->entries[queue->count++] = cell->first;
    for (const struct site_entry *entry = cell->others; entry && entry->cls; entry++)
        if (entry->cls != dropped)
            queue->entries[queue->count++] = *entry;
}

static void evict_publish(struct evict_cell *cell, const struct site_entry *entries, uint32_t count)
{
    if (evict_is_open(&cell->first))
        site_entry_close(&cell->first);
    const size_t size = count > 1 ? (count - 1) * sizeof *entries : 0;
    if (!cell->others && size == 0 &&
        (count == 0 ||
         site_entry_open(&cell->first, entries->cls, entries->selector, entries->imp)))
        return;
    if (cell->others && !sendlab_may_discard()) {
        sendlab_retire(cell->others);
        SENDLAB_STORE(cell->others, &sendlab_frozen_list);
        return;
    }
    struct site_entry *const others =
        memcpy(sendlab_allocate(size + sizeof(Class)), entries + 1, size);
    sendlab_retire(cell->others);
    SENDLAB_STORE(cell->others, others);
    if (count) {
        SENDLAB_STORE(cell->first.imp, entries->imp);
        SENDLAB_STORE(cell->first.selector, entries->selector);
        SENDLAB_STORE(cell->first.cls, entries->cls);
    }
}

/* An evicted class still lists the cell, and may return. Its list is kept sorted to find that out.
 */
static void evict_add_dependent(Class cls, void *cell)
{
    struct site_dependents *list = *sendlab_class_data(cls);
    uint32_t low = 0;
    for (uint32_t high = list ? list->count : 0; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (list->cells[middle] == cell)
            return;
        if ((uintptr_t)list->cells[middle] < (uintptr_t)cell)
            low = middle + 1;
        else
            high = middle;
    }
    site_dependents_add(cls, cell);
    list = *sendlab_class_data(cls);
    memmove(&list->cells[low + 1], &list->cells[low], (list->count - 1 - low) * sizeof cell);
    list->cells[low] = cell;
}

static void cell_fill(void *site, Class cls, SEL selector, IMP imp)
{
    struct evict_cell *const cell = site;
    if (sendlab_probe_cell(cell, cls, selector))
        return;
    if (cell->others == &sendlab_frozen_list) {
        inline_cache_fill(cls, selector->key, imp);
        return;
    }
    struct evict_queue queue;
    evict_gather(cell, Nil, &queue);
    queue.entries[queue.count++] = (struct site_entry){cls, selector, imp};
    const bool evicts = queue.count > ENTRIES;
    evict_publish(cell, queue.entries + evicts, queue.count - evicts);
    evict_add_dependent(cls, cell);
    if (evicts)
        inline_cache_fill(cls, selector->key, imp);
}

static bool cell_invalidate(void *site, Class cls, uintptr_t key)
{
    struct evict_cell *const cell = site;
    inline_cache_patch(&cell->first, cls, key);
    bool mentions = cell->first.cls == cls;
    for (struct site_entry *entry = cell->others; entry && entry->cls; entry++) {
        inline_cache_patch(entry, cls, key);
        mentions |= entry->cls == cls;
    }
    if (!mentions || key != SENDLAB_ALL_KEYS)
        return mentions;
    struct evict_queue queue;
    evict_gather(cell, cls, &queue);
    evict_publish(cell, queue.entries, queue.count);
    return false;
}

SENDLAB_BACKEND(.summary = "a polymorphic inline cache that evicts its oldest entry",
                INLINE_CACHE_HOOKS);
