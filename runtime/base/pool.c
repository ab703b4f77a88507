/* Free lists by size, over pages of our own.
 *
 * Tables from malloc would lie scattered among the program's objects, and would change what its own
 * allocations cost: one request of a kilobyte makes glibc merge every small block that the program
 * has freed, which can take longer than all of its lookups. Nor may a miss in a signal handler call
 * malloc. The price here is that a block is up to an eighth too large, and that a freed one only
 * ever serves its own size again. */
#include "runtime/base/blocks.h"

#include "runtime/base/fatal.h"
#include "runtime/base/kernel.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    GRAIN_BITS = 4,
    STEP_BITS = 3, /* There are eight sizes to each doubling. */
    LARGEST_BITS = 18,
    LIST_COUNT = ((LARGEST_BITS - GRAIN_BITS - STEP_BITS + 1) << STEP_BITS),
    CHUNK_BYTES = 128 * 1024,
};

struct free_block {
    struct free_block *next;
};

void *(*pool_memset)(void *, int, size_t) = memset;

static struct free_block *free_lists[LIST_COUNT];
static char *unused;
static size_t unused_bytes;

#ifdef __has_feature
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif

/* ThreadSanitizer forgets a block's past only in malloc. AddressSanitizer is told which bytes are
 * in use, and gets a gap after each block. */
#ifdef SENDLAB_TSAN
enum { USES_MALLOC = true };
#else
enum { USES_MALLOC = false };
#endif
#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GAP_BYTES = 32 };
#define FORBID(start, size) __asan_poison_memory_region(start, size)
#define ALLOW(start, size) __asan_unpoison_memory_region(start, size)
#else
enum { GAP_BYTES = 0 };
#define FORBID(start, size) ((void)0)
#define ALLOW(start, size) ((void)0)
#endif

/* Rounds the size up to that of its list's blocks. */
static struct free_block **list_for(size_t *size)
{
    const size_t last = *size - 1;
    const int shift = 63 - __builtin_clzl(last | 1 << (GRAIN_BITS + STEP_BITS)) - STEP_BITS;
    const size_t steps = last >> shift;
    *size = (steps + 1) << shift;
    return &free_lists[((size_t)(shift - GRAIN_BITS) << STEP_BITS) + steps];
}

/* A table is read before it is written, so each page would otherwise fault twice. */
static char *map_pages(size_t size)
{
    char *const pages = (char *)KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE,
                                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1);
    if ((intptr_t)pages < 0)
        runtime_fatal("sendlab: out of memory");
    FORBID(pages, size);
    return pages;
}

static void *cut(size_t size)
{
    if (size > unused_bytes) {
        if (size > CHUNK_BYTES / 4)
            return map_pages(size);
        unused = map_pages(CHUNK_BYTES);
        unused_bytes = CHUNK_BYTES;
    }
    unused += size;
    unused_bytes -= size;
    return unused - size;
}

void *pool_take(size_t size)
{
    if (USES_MALLOC)
        return checked_calloc(1, size);
    size_t rounded = size + GAP_BYTES;
    struct free_block **const list = rounded > 1 << LARGEST_BITS ? NULL : list_for(&rounded);
    struct free_block *const used = list ? *list : NULL;
    void *const block = used ? used : list ? cut(rounded) : map_pages(rounded);
    ALLOW(block, size);
    if (!used)
        return block;
    *list = used->next;
    return pool_memset(block, 0, size);
}

void pool_return(void *block, size_t size)
{
    size_t rounded = size + GAP_BYTES;
    if (USES_MALLOC) {
        free(block);
    } else if (rounded > 1 << LARGEST_BITS) {
        ALLOW(block, rounded);
        munmap(block, rounded);
    } else {
        struct free_block **const list = list_for(&rounded);
        ((struct free_block *)block)->next = *list;
        *list = block;
        FORBID(block, rounded);
    }
}
