/* vtable: selectors are numbered once for the whole program, and the number indexes each class's
 * table. Nothing is hashed or compared, so every hit costs the same four dependent loads.
 *
 * A flat table for every class would be nearly all holes, so it is cut into pages, as in GCC's
 * sparse arrays. Slots are filled as they are sent; pages with none share one empty page; and a
 * class's directory of pages ends at the last that it needs. With 100,000 selectors a directory is
 * at most 6 KB. A key holds the page number in its low half and the slot's byte offset in its high
 * half, so a send does no arithmetic.
 *
 * Readers: a slot belongs to one selector for good. The class's `word`, the directory's length,
 * never shrinks, is stored after the directory and loaded before it. */
#include <sendlab/backend.h>

SENDLAB_PARAMETER(PAGE_SLOTS, SENDLAB_SHRUNK(128, 4), "Selectors in a page", 16, 32, 64, 128, 256);

static IMP vtable_empty_page[PAGE_SLOTS];
static uint32_t vtable_page_count;

static uintptr_t vtable_choose_key(uint32_t index, uint32_t packed)
{
    (void)packed;
    vtable_page_count = index / PAGE_SLOTS + 1;
    return index / PAGE_SLOTS | (index % PAGE_SLOTS * sizeof(IMP)) << 32;
}

static inline IMP *vtable_slot(IMP *page, uintptr_t key)
{
    return (IMP *)((char *)page + (key >> 32));
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    SENDLAB_STEP();
    if (SENDLAB_UNLIKELY((uint32_t)key >= SENDLAB_LOAD(cls->word)))
        return NULL;
    IMP **const pages = SENDLAB_LOAD(cls->table);
    return SENDLAB_LOAD(*vtable_slot(SENDLAB_LOAD(pages[(uint32_t)key]), key));
}

/* Doubles, so that copying is linear in all, but never past the selectors that exist. */
static void vtable_extend(Class cls, uintptr_t needed)
{
    uintptr_t length = 2 * cls->word < vtable_page_count ? 2 * cls->word : vtable_page_count;
    if (length < needed)
        length = needed;
    IMP **const old = cls->table;
    IMP **const pages = sendlab_allocate(length * sizeof *pages);
    for (uintptr_t i = 0; i < length; i++)
        pages[i] = i < cls->word ? old[i] : vtable_empty_page;
    SENDLAB_STORE(cls->table, (void *)pages);
    SENDLAB_STORE(cls->word, length);
    sendlab_retire_from(cls, old);
    if (old)
        sendlab_note_growth();
}

static void vtable_fill(Class cls, uintptr_t key, IMP imp)
{
    const uint32_t number = (uint32_t)key;
    if (number >= cls->word)
        vtable_extend(cls, number + 1);
    IMP **const pages = cls->table;
    if (pages[number] == vtable_empty_page)
        SENDLAB_STORE(pages[number], (IMP *)sendlab_allocate(sizeof vtable_empty_page));
    SENDLAB_STORE(*vtable_slot(pages[number], key), imp);
}

static void vtable_flush(Class cls, bool may_discard)
{
    IMP **const pages = cls->table;
    bool had_pages = false;
    for (uintptr_t i = 0; i < cls->word; i++) {
        if (pages[i] == vtable_empty_page)
            continue;
        had_pages = true;
        if (may_discard) {
            sendlab_retire_from(cls, pages[i]);
            SENDLAB_STORE(pages[i], &vtable_empty_page[0]);
        } else {
            for (uint32_t slot = 0; slot < PAGE_SLOTS; slot++)
                SENDLAB_STORE(pages[i][slot], (IMP)NULL);
        }
    }
    if (had_pages)
        sendlab_note_flush();
}

static void vtable_invalidate(Class cls, uintptr_t key)
{
    if (key == SENDLAB_ALL_KEYS)
        vtable_flush(cls, sendlab_may_discard());
    else if (sendlab_probe(cls, key))
        vtable_fill(cls, key, sendlab_find_method(cls, key)->imp);
}

static void vtable_detach(Class cls)
{
    vtable_flush(cls, true);
    sendlab_retire_from(cls, cls->table);
}

SENDLAB_BACKEND(.summary = "one global selector number indexes each class's paged table",
                .choose_key = vtable_choose_key, .fill = vtable_fill,
                .invalidate = vtable_invalidate, .detach = vtable_detach,
                .static_bytes = sizeof vtable_empty_page, .reach = SENDLAB_OWN_CLASS);
