/* The runtime's own heap. All of this needs the lock. */
#ifndef RUNTIME_BASE_POOL_H
#define RUNTIME_BASE_POOL_H

#include <stddef.h>

/* Zeroed, and aligned to 16 bytes. The size must be 8 or more. Blocks may touch each other. */
void *pool_take(size_t size) __attribute__((malloc, returns_nonnull));
/* `size` is what the block was taken with. */
void pool_return(void *block, size_t size);

/* What clears a used block. A caller that must stay out of the C library lends its own. */
extern void *(*pool_memset)(void *, int, size_t) __attribute__((visibility("hidden")));

#endif
