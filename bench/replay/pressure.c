/* The code is the pool of bodies. The walk is the same in every worker, so it pairs. */
#include "bench/replay/step_table.h"

enum { BODIES = 32768, LINES = 16384, WORDS_IN_LINE = 8 };

static uint32_t calls, walk;
static const volatile uint64_t *data;

static uint64_t press(void)
{
    uint32_t place = walk;
    for (uint32_t call = 0; call < calls; call++) {
        place = place * 1664525 + 1013904223;
        const body_function body = (body_function)(void (*)(void))body_imp((place >> 8) % BODIES);
        body(nil, NULL, data[(place >> 18) % LINES * WORDS_IN_LINE]);
    }
    walk = place;
    return 0;
}

struct replay_step pressure_step(uint32_t level)
{
    const size_t bytes = sizeof *data * LINES * WORDS_IN_LINE;
    calls = level;
    /* Pages that are never written would all be one page. */
    data = memset(g_malloc(bytes), 1, bytes);
    return (struct replay_step){.site = (const void *)replay_plain_site,
                                .known = (IMP)(void (*)(void))press};
}
