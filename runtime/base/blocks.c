/* Allocating, counting and freeing blocks. */
#include "runtime/base/blocks.h"

#include <string.h>

enum { POISON = 0xdb };

struct sendlab_counts runtime_counts;

void *memory_allocate(size_t size, enum memory_use use)
{
    const size_t whole = sizeof(struct block) + size;
    struct block *const block = pool_take(whole);
    block->size = whole & (UINT64_MAX >> 1);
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

void blocks_move(struct block_list *to, struct block_list *from)
{
    for (struct block *block = from->first, *next = NULL; block; block = next) {
        next = block->next;
        blocks_push(to, block);
    }
    *from = (struct block_list){0};
}

void blocks_disown(const struct block_list *list)
{
    for (struct block *block = list->first; block; block = block->next) {
        runtime_counts.bytes -= block->counted ? block->size : 0;
        runtime_counts.retired_bytes -= block->counted ? block->size : 0;
        block->counted = false;
    }
}

void blocks_free(struct block_list *from)
{
    blocks_disown(from);
    for (struct block *block = from->first, *next = NULL; block; block = next) {
        next = block->next;
        if (SENDLAB_SHRUNK(false, true)) {
            memset(block->words, POISON, block->size - sizeof *block);
            __asm__ volatile("" : : "r"(block) : "memory"); /* Or the stores are dead. */
        }
        pool_return(block, block->size);
    }
    *from = (struct block_list){0};
}
