/* Inside reclaim/: a block's header, and lists of blocks. All of this needs the lock. */
#ifndef RUNTIME_BASE_BLOCKS_H
#define RUNTIME_BASE_BLOCKS_H

#include "runtime/base/globals.h"
#include "runtime/reclaim/reclaim.h"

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

/* Where a block starts its wait for the counted readers. */
extern struct block_list awaiting_readers __attribute__((visibility("hidden")));

#endif
