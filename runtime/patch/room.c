/* Pages for stubs and for their guards, each within reach of the sites that it serves.
 *
 * A branch predictor keeps only the low bits of an address, 24 on recent Intel cores, and takes
 * code that agrees in those for the same code. A stub that shares them with a busy site costs three
 * times what it should, and so does that site. So the samples heat a map of those bits, and a stub
 * goes where the map is coldest. */
#include "runtime/patch/room.h"

#include "runtime/base/kernel.h"
#include "runtime/patch/bytes.h"
#include "runtime/reclaim/reclaim.h"

#include <sys/mman.h>
#include <unistd.h>

/* Each page can cost two of the 65,530 mappings that Linux allows a process. */
enum { MOST_PAGES = 4096 };
enum { PLACES_TO_TRY = 32, CACHE_LINE = 64 };
enum { PREDICTED_BITS = 24, PATCH_OF_HEAT_BITS = 12 };

struct page {
    struct page *older;
    uintptr_t start, next;
};

static struct pages {
    struct page *newest, *found;
    int protection;
    size_t alignment;
} rooms[] = {
    /* Executable from the start, since perf does not follow mremap. */
    [ROOM_FOR_CODE] = {.protection = PROT_READ | PROT_EXEC, .alignment = CACHE_LINE},
    [ROOM_FOR_GUARDS] = {.protection = PROT_READ | PROT_WRITE, .alignment = 16},
};
static size_t page_count;
size_t page_size;

__attribute__((constructor(101))) static void ask_page_size(void)
{
    page_size = (size_t)getpagesize();
}

static uint8_t *heat_at(uintptr_t address)
{
    static uint8_t heat[1 << (PREDICTED_BITS - PATCH_OF_HEAT_BITS)];
    return &heat[(address >> PATCH_OF_HEAT_BITS) % sizeof heat];
}

void room_note_busy_code(uintptr_t address)
{
    if (*heat_at(address) < UINT8_MAX)
        ++*heat_at(address);
}

/* How unwelcome the place is. Neighbours count a little, since a busy method's other code is there.
 */
static uint32_t cost_of(const struct pages *pages, uintptr_t address)
{
    const uintptr_t step = 1 << PATCH_OF_HEAT_BITS;
    return pages == &rooms[ROOM_FOR_GUARDS]
               ? 0
               : 8U * *heat_at(address) + *heat_at(address - step) / 8U +
                     *heat_at(address + step) / 8U;
}

static bool is_inside(struct window window, uintptr_t address)
{
    return window.low <= address && address <= window.high;
}

static struct page *map_page(struct pages *pages, struct window window, uintptr_t start)
{
    /* Most pages hold few stubs, which would otherwise all compete for the same cache sets. */
    const uintptr_t next = start + page_count * 7 * CACHE_LINE % 2048;
    if (page_count == MOST_PAGES || !is_inside(window, next))
        return NULL;
    const intptr_t mapped = KERNEL(mmap, start, page_size, pages->protection,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1);
    if ((uintptr_t)mapped != start) {
        /* Emulators and old kernels take the address for a hint. */
        if (mapped >= 0)
            KERNEL(munmap, mapped, page_size);
        return NULL;
    }
    struct page *const page = memory_allocate(sizeof *page, BOOKKEEPING);
    *page = (struct page){pages->newest, start, next};
    SENDLAB_STORE(pages->newest, page);
    page_count++;
    return page;
}

/* The coldest free place that costs less than `limit`. Of equals it takes one beside a page that
 * has filled up, and then the highest of some that are spread over the window. Their step is an odd
 * number of pages, or all the places of a wide window would have the same low bits. */
static struct page *map_page_within(struct pages *pages, struct window window,
                                    const struct page *full, uint32_t limit)
{
    const uintptr_t step = ((window.high - window.low) / PLACES_TO_TRY / page_size | 1) * page_size;
    uintptr_t places[PLACES_TO_TRY] = {full ? full->start - page_size : 0};
    for (uintptr_t i = 1; i < PLACES_TO_TRY && i * step <= window.high - window.low; i++)
        places[i] = page_of(window.high - i * step);
    for (;;) {
        uintptr_t *best = NULL;
        for (uintptr_t *place = places; place < places + PLACES_TO_TRY; place++)
            if (*place && cost_of(pages, *place) < (best ? cost_of(pages, *best) : limit))
                best = place;
        struct page *const page = best ? map_page(pages, window, *best) : NULL;
        if (page || !best)
            return page;
        *best = 0;
    }
}

uintptr_t room_find(enum room room, struct window window, size_t size)
{
    struct pages *const pages = &rooms[room];
    const struct page *full = NULL;
    struct page *best = NULL;
    for (struct page *page = pages->newest; page; page = page->older) {
        if (!is_inside(window, page->next))
            continue;
        if (page->next + size > page->start + page_size)
            full = full ? full : page;
        else if (!best || cost_of(pages, page->next) < cost_of(pages, best->next))
            best = page;
    }
    /* A page of its own costs a stub too, so it must be much the colder. */
    struct page *const fresh =
        map_page_within(pages, window, full, best ? cost_of(pages, best->next) / 4 : UINT32_MAX);
    pages->found = fresh ? fresh : best;
    return pages->found ? pages->found->next : 0;
}

void room_take(enum room room, size_t size)
{
    const size_t alignment = rooms[room].alignment;
    rooms[room].found->next += (size + alignment - 1) & ~(alignment - 1);
}

size_t room_bytes(void)
{
    return page_count * page_size;
}

bool room_holds_code(uintptr_t address)
{
    const struct page *page = SENDLAB_LOAD(rooms[ROOM_FOR_CODE].newest);
    while (page && page->start != page_of(address))
        page = page->older;
    return page != NULL;
}
