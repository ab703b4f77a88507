/* The loops that send the synthetic workloads' messages. loop_sites.c holds their call sites. */
#pragma once

#include "bench/sites/bodies.h"

/* The same for every subject, so that all read the same amount of the workload's own data. */
struct message {
    id receiver;
    SEL selector;
    IMP known;     /* What the floor calls. */
    uint32_t body; /* The number of the body that it must reach. */
    uint32_t site; /* For LOOP_MANY_SITES: below LOOP_SITE_COUNT. */
};

struct loop {
    const struct message *messages;
    const uint32_t *order; /* Indexes into `messages`; not empty. */
    const uint32_t *order_end;
    void *cells; /* Room for LOOP_SITE_COUNT. */
    Class start; /* For LOOP_SUPER. */
};

typedef uint64_t (*loop_function)(const struct loop *loop, uint64_t checksum);

/* `variant` picks one of several copies, which differ in where they lie in a cache line. */
loop_function loop_choose(enum loop_kind kind, uint64_t variant);
size_t loop_cell_bytes(void);
/* The code of one site, with its share of the loop. The floor's shows what that share is. */
size_t loop_site_bytes(void);
