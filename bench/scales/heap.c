/* Stands in front of malloc, and adds up the blocks that the runtime holds. malloc's own totals
 * would include the workload's, and move with whatever was freed before. */
#include "bench/scales/scales.h"

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void libc_free(void *block) __asm__("__libc_free");
void *libc_sbrk(intptr_t increment) __asm__("__sbrk");

enum { GRAIN = 16, SMALLEST_CHUNK = 32, LONGEST_OBJECT_PREFIX = 64 };

/* Lies just before each block. */
struct label {
    void *start;
    size_t size;
    uint64_t charge;
    const struct label *self; /* Tells a label from other data. */
};

static _Atomic uint64_t held;
static const char *heap_start; /* Where the first block was. */

uint64_t runtime_heap_bytes(void)
{
    return held;
}

static struct label *label_of(const void *block)
{
    return (struct label *)block - 1;
}

/* A block of the usual alignment is zeroed. It is charged as glibc would lay it out: with a word,
 * in whole grains. */
static void *take(size_t alignment, size_t size, const void *caller)
{
    const size_t front = MAX(alignment, sizeof(struct label));
    const size_t whole = size > SIZE_MAX - front ? SIZE_MAX : front + size;
    char *const start = alignment > GRAIN ? libc_memalign(front, whole) : libc_calloc(1, whole);
    if (!start)
        return NULL;
    if (!heap_start)
        heap_start = start;
    const size_t chunk = MAX(SMALLEST_CHUNK, (size + sizeof(size_t) + GRAIN - 1) / GRAIN * GRAIN);
    struct label *const label = label_of(start + front);
    *label = (struct label){start, size, runtime_is_calling(caller) ? chunk : 0, label};
    held += label->charge;
    return start + front;
}

void free(void *block)
{
    if (!block)
        return;
    struct label *const label = label_of(block);
    held -= label->charge;
    label->self = NULL;
    libc_free(label->start);
}

void *malloc(size_t size)
{
    return take(GRAIN, size, __builtin_return_address(0));
}

void *calloc(size_t count, size_t size)
{
    size_t whole = 0;
    return take(GRAIN, __builtin_mul_overflow(count, size, &whole) ? SIZE_MAX : whole,
                __builtin_return_address(0));
}

void *realloc(void *block, size_t size)
{
    void *const moved = block && !size ? NULL : take(GRAIN, size, __builtin_return_address(0));
    if (moved && block)
        memcpy(moved, block, MIN(size, label_of(block)->size));
    if (moved || !size)
        free(block);
    return moved;
}

void *memalign(size_t alignment, size_t size)
{
    return take(alignment, size, __builtin_return_address(0));
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return take(alignment, size, __builtin_return_address(0));
}

void *valloc(size_t size)
{
    return take((size_t)getpagesize(), size, __builtin_return_address(0));
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = take(alignment, size, __builtin_return_address(0));
    return *block ? 0 : ENOMEM;
}

size_t malloc_usable_size(void *block)
{
    return block ? label_of(block)->size : 0;
}

/* malloc itself does not come this way. */
void *sbrk(intptr_t increment)
{
    void *const start = libc_sbrk(increment);
    if ((intptr_t)start != -1 && runtime_is_calling(__builtin_return_address(0)))
        held += (uint64_t)increment;
    return start;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* Some runtimes keep a count of references in front of an object. */
void scales_leave_out(const void *object)
{
    const char *const heap_end = libc_sbrk(0);
    for (size_t prefix = 0; prefix <= LONGEST_OBJECT_PREFIX; prefix += sizeof(void *)) {
        struct label *const label = label_of((const char *)object - prefix);
        if ((const char *)label < heap_start || (const char *)object >= heap_end)
            return;
        if (label->self == label) {
            /* A larger block is a pool, which holds more than this object. */
            const uint64_t charge = label->size <= 4 * LONGEST_OBJECT_PREFIX ? label->charge : 0;
            held -= charge;
            label->charge -= charge;
            return;
        }
    }
}
