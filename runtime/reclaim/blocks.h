/* Inside reclaim/: a block's header, and lists of blocks. All of this needs the lock. */
#ifndef RUNTIME_RECLAIM_BLOCKS_H
#define RUNTIME_RECLAIM_BLOCKS_H

#include "runtime/base/globals.h"
#include "runtime/reclaim/reclaim.h"

struct block {
    struct block *next;
    uint64_t size : 62; /* With this header. */
    uint64_t counted : 1;
    uint64_t for_collector : 1; /* Once the readers have left. */
    uintptr_t words[];
};

static inline void blocks_push(struct garbage *list, struct block *block)
{
    block->next = list->first;
    list->first = block;
    list->bytes += block->size;
}

/* These leave `from` empty. */
void blocks_move(struct garbage *to, struct garbage *from);
void blocks_free(struct garbage *from);

/* Of the dispatch data, what is not retired. */
static inline uint64_t blocks_live_bytes(void)
{
    return runtime_counts.bytes - runtime_counts.retired_bytes;
}

#endif
