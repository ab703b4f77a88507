/* The call sites of loops.h. */
#include "bench/sites/loops.h"
#include "bench/sites/site.h"

#ifdef __x86_64__
#define NOP_BYTES "1"
#else
#define NOP_BYTES "4"
#endif

#define SEND(cell, message)                                                                        \
    SITE_SEND(cell, (message)->receiver, (message)->selector, (message)->known, checksum)

#define STEP_one_site checksum = SEND(cell, &messages[*next])
#define STEP_chain checksum = SEND(cell, &messages[checksum % LOOP_CHAIN_LINKS])
/* One more than each result, since nil gives 0. */
#define STEP_to_nil (checksum += SEND(cell, &messages[*next]) + 1)
#define STEP_super                                                                                 \
    checksum = SITE_SEND_SUPER(cell, messages[*next].receiver, loop->start,                        \
                               messages[*next].selector, messages[*next].known, checksum)

#define LOOP(kind, padding)                                                                        \
    __attribute__((aligned(64))) static uint64_t kind##_##padding(const struct loop *loop,         \
                                                                  uint64_t checksum)               \
    {                                                                                              \
        const struct message *const messages = loop->messages;                                     \
        const uint32_t *const end = loop->order_end;                                               \
        site_cell *const cell = loop->cells;                                                       \
        __asm__ volatile(".rept " #padding " / " NOP_BYTES "; nop; .endr");                        \
        for (const uint32_t *next = loop->order; next != end; next++)                              \
            STEP_##kind;                                                                           \
        return checksum;                                                                           \
    }

enum { COPIES = 4 };
#define LOOP_COPIES(kind)                                                                          \
    LOOP(kind, 16)                                                                                 \
    LOOP(kind, 32)                                                                                 \
    LOOP(kind, 48)                                                                                 \
    LOOP(kind, 64)                                                                                 \
    static const loop_function kind##_copies[COPIES] = {kind##_16, kind##_32, kind##_48, kind##_64}

LOOP_COPIES(one_site);
LOOP_COPIES(chain);
LOOP_COPIES(super);
LOOP_COPIES(to_nil);

/* Site numbers are written in octal. */
#define EIGHT(X, high)                                                                             \
    X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define EACH_SITE(X)                                                                               \
    EIGHT(X, 00)                                                                                   \
    EIGHT(X, 01) EIGHT(X, 02) EIGHT(X, 03) EIGHT(X, 04) EIGHT(X, 05) EIGHT(X, 06) EIGHT(X, 07)

#define SITE_ADDRESS(number) &&site_##number,

/* Each site jumps to the next itself. The comments in assembly keep the compiler from merging the
 * sites' calls or their jumps. */
#define SITE(number)                                                                               \
    site_##number : checksum = SEND(&cells[number], message);                                      \
    __asm__ volatile("/* call " #number " */" : "+r"(checksum));                                   \
    if (++next == end)                                                                             \
        return checksum;                                                                           \
    message = &messages[*next];                                                                    \
    address = addresses[message->site];                                                            \
    __asm__ volatile("/* jump " #number " */" : "+r"(address));                                    \
    goto *address;

__attribute__((aligned(64), section("sendlab_loop_sites"))) static uint64_t
many_sites(const struct loop *loop, uint64_t checksum)
{
    static const void *const addresses[LOOP_SITE_COUNT] = {EACH_SITE(SITE_ADDRESS)};
    const struct message *const messages = loop->messages;
    const uint32_t *const end = loop->order_end;
    const uint32_t *next = loop->order;
    site_cell *const cells = loop->cells;
    const struct message *message = &messages[*next];
    const void *address = addresses[message->site];
    goto *address;
    EACH_SITE(SITE)
}

loop_function loop_choose(enum loop_kind kind, uint64_t variant)
{
    static const loop_function *const copies[] = {
        [LOOP_ONE_SITE] = one_site_copies,
        [LOOP_CHAIN] = chain_copies,
        [LOOP_SUPER] = super_copies,
        [LOOP_NIL] = to_nil_copies,
    };
    return kind == LOOP_MANY_SITES ? many_sites : copies[kind][variant % COPIES];
}

size_t loop_cell_bytes(void)
{
    return SITE_CELL_BYTES;
}

size_t loop_site_bytes(void)
{
    extern const char first_site[] __asm__("__start_sendlab_loop_sites");
    extern const char sites_end[] __asm__("__stop_sendlab_loop_sites");
    return ((uintptr_t)sites_end - (uintptr_t)first_site) / LOOP_SITE_COUNT;
}
