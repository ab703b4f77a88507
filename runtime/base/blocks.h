/* The runtime's memory, in blocks that can be counted and listed. reclaim/ says when one may be
 * freed. All of this needs the lock. */
#pragma once

#include "runtime/base/hooks.h"

/* Only dispatch data counts towards `bytes`. Classes, method lists and names are bookkeeping. */
enum memory_use { BOOKKEEPING, DISPATCH_DATA };

/* Zeroed. Released with sendlab_retire_unread, garbage_add or sendlab_retire. */
void *memory_allocate(size_t size, enum memory_use use) __attribute__((returns_nonnull));
char *memory_copy_string(const char *text) __attribute__((returns_nonnull));

struct block_list {
    struct block *first;
    size_t bytes;
};

struct block {
    struct block *next;
    uint64_t size : 63; /* With this header. */
    uint64_t counted : 1;
    uintptr_t words[];
};

static inline void blocks_push(struct block_list *list, struct block *block)
{
    block->next = list->first;
    list->first = block;
    list->bytes += block->size;
}

/* These leave `from` empty. */
void blocks_move(struct block_list *to, struct block_list *from);
void blocks_free(struct block_list *from);

/* Takes the blocks out of the counts of bytes. */
void blocks_disown(const struct block_list *list);

/* The heap under them, in pool.c. */

/* Zeroed, and aligned to 16 bytes. The size must be 8 or more. Blocks may touch each other. */
void *pool_take(size_t size) __attribute__((malloc, returns_nonnull));
/* `size` is what the block was taken with. */
void pool_return(void *block, size_t size);

/* What clears a used block. A caller that must stay out of the C library lends its own. */
extern void *(*pool_memset)(void *, int, size_t) __attribute__((visibility("hidden")));
