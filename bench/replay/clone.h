/* Sites that are made as they are needed: copies of a whole pool, and direct calls. */
#pragma once

#include "bench/replay/pool.h"

#include <stdbool.h>

/* Site N of clone C is `shift + C * stride` bytes from site N of the pool. */
struct replay_clones {
    ptrdiff_t shift;
    size_t stride;
};

/* Writable memory at the nearest free place, since an operand reaches only so far; or NULL. */
char *replay_map_near(const char *place, size_t size);

/* Makes `count` clones, each with empty cells of its own, for the life of the process. The pool has
 * `copies` sites. Returns NULL, or why it cannot be done. */
const char *replay_clone_pool(const struct replay_pool *pool, size_t copies, size_t count,
                              struct replay_clones *clones);

/* For the bound, the least that a trace can cost. Gives the steps new sites that call their known
 * methods directly: one for each site and method that occur together. A step with no site is left
 * alone. Returns NULL, or why it cannot be done.
 */
const char *replay_call_directly(struct replay_step *steps, size_t count);
