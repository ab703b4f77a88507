/* pic: a polymorphic inline cache at each call site, after Hölzle, Chambers and Ungar's for Self.
 *
 * A cell is empty; then monomorphic, with one entry in the cell itself; then polymorphic, with a
 * list of further entries; and past ENTRIES it is megamorphic for good, and uses a cache in the
 * class, as do sends with no cell. The entries are data and no code is patched, so no page is ever
 * writable and executable. A monomorphic hit needs no load that depends on the class. A site costs
 * 32 bytes, and 8 more in the list of each class that it has seen.
 *
 * Readers: the first entry is bound for good (see <sendlab/blocks/site_cache.h>). The list of
 * others changes only in its IMPs; anything more publishes a copy. A site that would have to
 * shorten its list when no more may be discarded turns megamorphic. */
#include <sendlab/blocks/inline_cache.h>

SENDLAB_PARAMETER(ENTRIES, SENDLAB_SHRUNK(4, 3), "Entries before a site is megamorphic", 1, 2, 4, 8,
                  16);

enum { PIC_MEGAMORPHIC = 1 };

struct pic_cell {
    struct site_entry first;
    union {
        struct site_entry *others; /* Ends with a Nil class. */
        uintptr_t state;           /* 0, PIC_MEGAMORPHIC, or else `others` is valid. */
    };
} __attribute__((aligned(32)));
#define SENDLAB_CELL struct pic_cell

#if defined(SENDLAB_ASSEMBLY) && defined(__x86_64__)
#include "../asm/x86_64/pic_site.h"
#elif defined(SENDLAB_ASSEMBLY) && defined(__aarch64__)
#include "../asm/aarch64/pic_site.h"
#else
static inline IMP sendlab_probe_cell(struct pic_cell *cell, Class cls, SEL selector)
{
    if (SENDLAB_LIKELY(site_entry_matches(&cell->first, cls, selector)))
        return site_entry_imp(&cell->first);
    if (SENDLAB_BRIEF)
        return NULL;
    struct site_entry *entry = SENDLAB_LOAD(cell->others);
    if ((uintptr_t)entry == PIC_MEGAMORPHIC)
        return class_cache_probe(cls, selector->key);
    for (; entry && entry->cls; entry++)
        if (site_entry_matches(entry, cls, selector))
            return site_entry_imp(entry);
    return NULL;
}
#endif

static uint32_t pic_other_count(const struct pic_cell *cell)
{
    uint32_t count = 0;
    while (cell->state > PIC_MEGAMORPHIC && cell->others[count].cls)
        count++;
    return count;
}

static bool pic_mentions(const struct pic_cell *cell, Class cls)
{
    for (uint32_t i = pic_other_count(cell); i-- > 0;)
        if (cell->others[i].cls == cls)
            return true;
    return cell->first.cls == cls;
}

/* Publishes the others without those of `dropped`, and with `added` if it has a class. */
static void pic_rebuild(struct pic_cell *cell, Class dropped, struct site_entry added)
{
    struct site_entry entries[ENTRIES];
    uint32_t count = 0;
    for (uint32_t i = 0, old_count = pic_other_count(cell); i < old_count; i++)
        if (cell->others[i].cls != dropped)
            entries[count++] = cell->others[i];
    if (added.cls)
        entries[count++] = added;

    const size_t size = count * sizeof *entries;
    struct site_entry *const others =
        count ? memcpy(sendlab_allocate(size + sizeof(Class)), entries, size) : NULL;
    sendlab_retire(cell->others);
    SENDLAB_STORE(cell->others, others);
}

static void pic_give_up(struct pic_cell *cell)
{
    sendlab_retire(cell->others);
    SENDLAB_STORE(cell->state, PIC_MEGAMORPHIC);
}

static void cell_fill(void *site, Class cls, SEL selector, IMP imp)
{
    struct pic_cell *const cell = site;
    if (sendlab_probe_cell(cell, cls, selector))
        return;
    const bool was_dependent = pic_mentions(cell, cls);
    if (!site_entry_open(&cell->first, cls, selector, imp)) {
        if (cell->state != PIC_MEGAMORPHIC && pic_other_count(cell) + 1 >= ENTRIES)
            pic_give_up(cell);
        if (cell->state == PIC_MEGAMORPHIC) {
            inline_cache_fill(cls, selector->key, imp);
            return;
        }
        pic_rebuild(cell, Nil, (struct site_entry){cls, selector, imp});
    }
    if (!was_dependent)
        site_dependents_add(cls, cell);
}

static bool cell_invalidate(void *site, Class cls, uintptr_t key)
{
    struct pic_cell *const cell = site;
    if (key != SENDLAB_ALL_KEYS) {
        inline_cache_patch(&cell->first, cls, key);
        for (uint32_t i = pic_other_count(cell); i-- > 0;)
            inline_cache_patch(&cell->others[i], cls, key);
        return pic_mentions(cell, cls);
    }
    if (cell->first.cls == cls)
        site_entry_close(&cell->first);
    if (pic_mentions(cell, cls) && sendlab_may_discard())
        pic_rebuild(cell, cls, (struct site_entry){0});
    else if (pic_mentions(cell, cls))
        pic_give_up(cell);
    return false;
}

SENDLAB_BACKEND(.summary = "a polymorphic inline cache at each call site", INLINE_CACHE_HOOKS);
