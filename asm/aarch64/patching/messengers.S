/* The entry points of a library that patches: the class cache's, behind the sampler's countdown
 * (runtime/patch/sampler.c). */
#include "../class_cache.inc"
#include "../miss.inc"

.macro count_down sample
    mrs x10, tpidr_el0
    adrp x11, :gottprel:sends_before_sample
    ldr x11, [x11, #:gottprel_lo12:sends_before_sample]
    ldr w12, [x10, x11]
    subs w12, w12, #1
    str w12, [x10, x11]
    b.mi \sample
.endm

.macro second_entry name
    .globl \name
    .hidden \name
\name:
.endm

function objc_msg_lookup
    count_down sample_lookup
second_entry uncounted_lookup
    cbz receiver, .Llookup_nil
    ldr class, [receiver]
    probe return_it, .Llookup_miss
.Llookup_miss:
    b lookup_miss
.Llookup_nil:
    mov x0, selector
    b sendlab_nil_method
end_function objc_msg_lookup

function objc_msg_lookup_super
    count_down sample_lookup_super
second_entry uncounted_lookup_super
    ldp x10, class, [super]
    cbz x10, .Llookup_nil
    probe return_it, .Llookup_super_miss
.Llookup_super_miss:
    b lookup_super_miss
end_function objc_msg_lookup_super

function objc_msgSend
    count_down sample_send
.Luncounted_send:
    cbz receiver, .Lsend_nil
    ldr class, [receiver]
    probe jump_to_it, .Lsend_miss
.Lsend_miss:
    b miss_entry
.Lsend_nil:
    b nil_entry
end_function objc_msgSend

function objc_msgSendSuper
    count_down sample_send_super
.Luncounted_send_super:
    ldp receiver, class, [super]
    cbz receiver, .Lsend_nil
    probe jump_to_it, .Lsend_miss
end_function objc_msgSendSuper

special_messengers

.macro enter_frame bytes
    stp x29, x30, [sp, #-\bytes]!
    .cfi_def_cfa_offset \bytes
    .cfi_rel_offset x29, 0
    .cfi_rel_offset x30, 8
    mov x29, sp
    .cfi_def_cfa_register x29
.endm

.macro leave_frame bytes
    mov sp, x29
    ldp x29, x30, [sp], #\bytes
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
.endm

/* Calls take_sample, and then goes on with the send. */
.macro sampling name, callee, uncounted
private_function \name
    enter_frame FRAME_BYTES
    move_arguments stp, str
    mov w2, #\callee
    mov x3, x30
    mov w4, #0
    bl take_sample
    move_arguments ldp, ldr
    leave_frame FRAME_BYTES
    b \uncounted
end_function \name
.endm

sampling sample_lookup, 0, uncounted_lookup
sampling sample_lookup_super, 1, uncounted_lookup_super
sampling sample_send, 2, .Luncounted_send
sampling sample_send_super, 3, .Luncounted_send_super

/* call_on_stack(argument, function, top) */
private_function call_on_stack
    enter_frame 16
    mov sp, x2
    blr x1
    leave_frame 16
    ret
end_function call_on_stack
