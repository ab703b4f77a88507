/* Into a chain of sites and out again: see pool.h, and site.c for the registers.
 *
 * The frame is aligned for any local that a probe may have, and the old stack pointer is kept just
 * above it. replay_direct_site is the floor's site with a direct call, for direct.c to copy.
 * replay_plain_site calls the step's known function, whatever the subject. */
#include "bench/replay/pool.h"

    .text
    .irp name, enter, leave, plain_site, direct_site, direct_call_end, direct_site_end
    .globl replay_\name
    .hidden replay_\name
    .endr
    .type replay_enter, %function
    .balign 16

#if defined(__x86_64__)

#define events %rbx
#define step %r14
#define checksum %r15

replay_enter:
    .irp saved, %rbx, %rbp, %r12, %r13, %r14, %r15
    push \saved
    .endr
    mov %rsp, %rax
    sub $(REPLAY_FRAME_BYTES + 8), %rsp
    and $-64, %rsp
    mov %rax, REPLAY_FRAME_BYTES(%rsp)
    movslq (%rdi), step
    add %rsi, step
    lea 4(%rdi), events
    mov %rdx, checksum
    jmp *REPLAY_STEP_SITE(step)

replay_leave:
    mov checksum, %rax
    mov REPLAY_FRAME_BYTES(%rsp), %rsp
    .irp saved, %r15, %r14, %r13, %r12, %rbp, %rbx
    pop \saved
    .endr
    ret

replay_plain_site:
    call *REPLAY_STEP_KNOWN(step)
    jmp replay_direct_call_end

replay_direct_site:
    mov (step), %rdi
    mov 8(step), %rsi
    xor %edx, %edx
    call replay_direct_site
replay_direct_call_end:
    lea (checksum, checksum, 2), checksum
    add %rax, checksum
    movslq (events), %rax
    add $4, events
    add %rax, step
    jmp *REPLAY_STEP_SITE(step)
replay_direct_site_end:

#elif defined(__aarch64__)

#define events x19
#define step x20
#define checksum x21

.macro each_saved_pair move
    \move x19, x20, [sp, #16]
    \move x21, x22, [sp, #32]
    \move x23, x24, [sp, #48]
    \move x25, x26, [sp, #64]
    \move x27, x28, [sp, #80]
    \move d8, d9, [sp, #96]
    \move d10, d11, [sp, #112]
    \move d12, d13, [sp, #128]
    \move d14, d15, [sp, #144]
.endm

replay_enter:
    stp x29, x30, [sp, #-160]!
    each_saved_pair stp
    mov x9, sp
    sub x10, x9, #(REPLAY_FRAME_BYTES + 8)
    and sp, x10, #-64
    str x9, [sp, #REPLAY_FRAME_BYTES]
    ldrsw x9, [x0]
    add step, x1, x9
    add events, x0, #4
    mov checksum, x2
    ldr x9, [step, #REPLAY_STEP_SITE]
    br x9

replay_leave:
    mov x0, checksum
    ldr x9, [sp, #REPLAY_FRAME_BYTES]
    mov sp, x9
    each_saved_pair ldp
    ldp x29, x30, [sp], #160
    ret

replay_plain_site:
    ldr x9, [step, #REPLAY_STEP_KNOWN]
    blr x9
    b replay_direct_call_end

replay_direct_site:
    ldp x0, x1, [step]
    mov x2, #0
    bl replay_direct_site
replay_direct_call_end:
    add checksum, checksum, checksum, lsl #1
    add checksum, checksum, x0
    ldrsw x9, [events], #4
    add step, step, x9
    ldr x9, [step, #REPLAY_STEP_SITE]
    br x9
replay_direct_site_end:

#endif

    .size replay_enter, . - replay_enter
    .section .note.GNU-stack, "", %progbits
