/* Pages for stubs and for their guards, each within reach of the sites that it serves. */
#include "runtime/patch/room.h"

#include "runtime/patch/code.h"
#include "runtime/reclaim/reclaim.h"

#include <sys/mman.h>
#include <unistd.h>

/* Each page can cost two of the 65,530 mappings that Linux allows a process. */
enum { MOST_PAGES = 4096 };
enum { PLACES_TO_TRY = 32, FAVOURED_ALIGNMENT = 1 << 16, CACHE_LINE = 64 };

struct page {
    struct page *older;
    uintptr_t start, next;
};

static struct pages {
    struct page *newest, *found;
    int protection;
    size_t alignment;
} rooms[] = {
    [ROOM_FOR_CODE] = {.protection = PROT_READ, .alignment = CACHE_LINE},
    [ROOM_FOR_GUARDS] = {.protection = PROT_READ | PROT_WRITE, .alignment = 16},
};
static size_t page_count;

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
    const size_t size = (size_t)getpagesize();
    void *const mapped = mmap((void *)start, size, pages->protection,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if ((uintptr_t)mapped != start) {
        /* Emulators and old kernels take the address for a hint. */
        if (mapped != MAP_FAILED)
            munmap(mapped, size);
        return NULL;
    }
    struct page *const page = memory_allocate(sizeof *page, BOOKKEEPING);
    *page = (struct page){pages->newest, start, next};
    pages->newest = page;
    page_count++;
    return page;
}

/* Starts at a round address, which the windows of neighbouring sites hold too. */
static struct page *map_page_within(struct pages *pages, struct window window)
{
    const uintptr_t size = (uintptr_t)getpagesize(), span = window.high - window.low + 1;
    const uintptr_t step = span / PLACES_TO_TRY > size ? span / PLACES_TO_TRY : size;
    uintptr_t place = window.high & ~((uintptr_t)FAVOURED_ALIGNMENT - 1);
    struct page *page = NULL;
    for (uintptr_t passed = 0; !page && passed < span; passed += step) {
        page = map_page(pages, window, page_of(place));
        place += place < window.low + step ? span - step : -step;
    }
    return page;
}

uintptr_t room_find(enum room room, struct window window, size_t size)
{
    struct pages *const pages = &rooms[room];
    const uintptr_t page_size = (uintptr_t)getpagesize();
    const struct page *full = NULL;
    struct page *page = pages->newest;
    for (; page; page = page->older) {
        if (!is_inside(window, page->next))
            continue;
        if (page->next + size <= page->start + page_size)
            break;
        full = full ? full : page;
    }
    if (!page && full)
        page = map_page(pages, window, full->start - page_size);
    if (!page)
        page = map_page_within(pages, window);
    pages->found = page;
    return page ? page->next : 0;
}

void room_take(enum room room, size_t size)
{
    const size_t alignment = rooms[room].alignment;
    rooms[room].found->next += (size + alignment - 1) & ~(alignment - 1);
}

size_t room_bytes(void)
{
    return page_count * (size_t)getpagesize();
}
