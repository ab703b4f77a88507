/* The bodies of bodies.h: body N returns three times its third argument, plus N + 1. */
#include "bench/sites/bodies.h"

    .text
    .balign 64
    .globl body_pool
    .hidden body_pool
    .type body_pool, %function
body_pool:
    .set mark, 1
    .rept BODY_COUNT
    .fill BODY_OFFSET(mark - 1), 1, 0
#if defined(__x86_64__)
    lea mark(%rdx,%rdx,2), %rax
#elif defined(__aarch64__)
    add x0, x2, x2, lsl #1
    add x0, x0, #(mark & 0xfff)
    add x0, x0, #(mark >> 12), lsl #12
#else
#error "no method bodies for this architecture"
#endif
    ret
    .balign BODY_BYTES, 0
    .set mark, mark + 1
    .endr
    .size body_pool, . - body_pool

    .section .note.GNU-stack, "", %progbits
