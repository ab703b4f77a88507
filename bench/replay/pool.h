/* The pools of call sites, and what a site does.
 *
 * A site makes the send that the current step describes, folds the result into the checksum, adds
 * the next event to the step's address, and jumps to that step's site. */
#pragma once

#define REPLAY_SEND_SITES 16384
#define REPLAY_SUPER_SITES 2048
#define REPLAY_RESPONDS_SITES 1024

/* A gap follows each group of copies. Without it, a site whose size is a multiple of 128 would use
 * only some sets of the instruction cache, and one of 64 would never straddle a line. */
#define REPLAY_GROUP_SITES 8
#define REPLAY_GROUP_GAP 32

/* All sites share one stack frame. mk/recording.mk refuses a site that needs more. */
#define REPLAY_FRAME_BYTES 2048
#define REPLAY_STEP_SITE 16
#define REPLAY_STEP_KNOWN 24

#ifndef __ASSEMBLER__

#include "bench/sites/bodies.h"

#include <stddef.h>

struct replay_step {
    id receiver; /* Its class is where the search starts, for a super send or a query too. */
    SEL selector;
    const void *site;
    IMP known; /* What the floor calls. */
};
_Static_assert(offsetof(struct replay_step, site) == REPLAY_STEP_SITE, "enter.S reads it there");
_Static_assert(offsetof(struct replay_step, known) == REPLAY_STEP_KNOWN, "likewise");

/* Groups of equal copies of one site, from `first` to `end`, and their cells. */
struct replay_pool {
    const char *first, *first_end, *end;
    const char *cells, *cells_end;
};

static inline const void *replay_site(const struct replay_pool *pool, size_t copies, size_t copy)
{
    const size_t group_bytes = (size_t)(pool->end - pool->first) / (copies / REPLAY_GROUP_SITES);
    const size_t stride = (group_bytes - REPLAY_GROUP_GAP) / REPLAY_GROUP_SITES;
    return pool->first + copy * stride + copy / REPLAY_GROUP_SITES * REPLAY_GROUP_GAP;
}

#pragma GCC visibility push(hidden)

extern const struct replay_pool replay_send_pool, replay_super_pool, replay_responds_pool;
extern const size_t replay_cell_bytes;

/* An event is the distance in bytes to its step from the one before, which is first `from`. Runs
 * until it reaches a step whose site is replay_leave, and returns the checksum. */
uint64_t replay_enter(const int32_t *events, const struct replay_step *from, uint64_t checksum);
void replay_leave(void);
void replay_plain_site(void);

#pragma GCC visibility pop

/* A body is given 0, and not the checksum, because a send to nil would lose it. */
static inline uint64_t replay_fold(uint64_t checksum, uint64_t result)
{
    return checksum * 3 + result;
}

#endif
