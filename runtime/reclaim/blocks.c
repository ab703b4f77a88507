/* Allocating, counting and freeing blocks. */
#include "runtime/reclaim/blocks.h"

#include "runtime/base/pool.h"

#include <string.h>

enum { POISON = 0xdb };

void *memory_allocate(size_t size, enum memory_use use)
{
    const size_t whole = sizeof(struct block) + size;
    struct block *const block = pool_take(whole);
    block->size = whole & (UINT64_MAX >> 2);
    if (use == DISPATCH_DATA) {
        block->counted = true;
        runtime_counts.bytes += whole;
        if (runtime_counts.bytes > runtime_counts.peak_bytes)
            runtime_counts.peak_bytes = runtime_counts.bytes;
    }
    return block->words;
}

void *sendlab_allocate(size_t size)
{
    return memory_allocate(size, DISPATCH_DATA);
}

char *memory_copy_string(const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(memory_allocate(size, BOOKKEEPING), text, size);
}

void blocks_move(struct garbage *to, struct garbage *from)
{
    for (struct block *block = from->first, *next = NULL; block; block = next) {
        next = block->next;
        blocks_push(to, block);
    }
    *from = (struct garbage){0};
}

/* The kernel's word that a thread has left its probe orders a free in a way that ThreadSanitizer
 * cannot see. There, a free that is too early is for the poison and AddressSanitizer to catch. */
#ifdef SENDLAB_TSAN
void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);
#define UNWATCHED(edge)                                                                            \
    (backend_reach == SENDLAB_ANY_BLOCK ? AnnotateIgnoreWrites##edge(__FILE__, __LINE__) : (void)0)
#else
#define UNWATCHED(edge) ((void)0)
#endif

void blocks_free(struct garbage *from)
{
    for (struct block *block = from->first, *next = NULL; block; block = next) {
        next = block->next;
        if (block->counted) {
            runtime_counts.bytes -= block->size;
            runtime_counts.retired_bytes -= block->size;
        }
        UNWATCHED(Begin);
        if (SENDLAB_SHRUNK(false, true)) {
            memset(block->words, POISON, block->size - sizeof *block);
            __asm__ volatile("" : : "r"(block) : "memory"); /* Or the stores are dead. */
        }
        pool_return(block, block->size);
        UNWATCHED(End);
    }
    *from = (struct garbage){0};
}
