/* The entry points of a library that patches: the class cache's, behind the sampler's countdown
 * (runtime/patch/sampler.c). */
#include "../class_cache.inc"
#include "../miss.inc"

.macro count_down name
    mrs x10, tpidr_el0
    adrp x11, :gottprel:sends_before_sample
    ldr x11, [x11, #:gottprel_lo12:sends_before_sample]
    ldr w12, [x10, x11]
    subs w12, w12, #1
    str w12, [x10, x11]
    b.mi sample_\name
.Luncounted_\name:
.endm

lookups count_down
messengers count_down

/* For the unwinder (runtime/patch/tools.c). */
.globl uncounted_lookup
.hidden uncounted_lookup
.set uncounted_lookup, .Luncounted_lookup

/* Calls take_sample, and then goes on with the send. */
.macro sampling name, callee
private_function sample_\name
    enter_frame FRAME_BYTES
    move_arguments stp, str
    mov w2, #\callee
    mov x3, x30
    mov w4, #0
    bl take_sample
    move_arguments ldp, ldr
    leave_frame FRAME_BYTES
    b .Luncounted_\name
end_function sample_\name
.endm

sampling lookup, 0
sampling lookup_super, 1
sampling send, 2
sampling send_super, 3

/* call_on_stack(argument, function, top) */
private_function call_on_stack
    enter_frame 16
    mov sp, x2
    blr x1
    mov sp, x29
    leave_frame 16
    ret
end_function call_on_stack
