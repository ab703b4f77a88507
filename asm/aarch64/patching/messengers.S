/* The entry points of a library that patches: the class cache's, behind the sampler's countdown
 * (runtime/patch/sampler.h). */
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
    count_down .Lsample_lookup
second_entry uncounted_lookup
    cbz receiver, .Llookup_nil
    ldr class, [receiver]
    probe return_it, .Llookup_miss
.Llookup_miss:
    b lookup_miss
.Llookup_nil:
    mov x0, selector
    b sendlab_nil_method
.Lsample_lookup:
    b sample_lookup
end_function objc_msg_lookup

function objc_msg_lookup_super
    count_down .Lsample_lookup_super
second_entry uncounted_lookup_super
    ldp x10, class, [super]
    cbz x10, .Llookup_nil
    probe return_it, .Llookup_super_miss
.Llookup_super_miss:
    b lookup_super_miss
.Lsample_lookup_super:
    b sample_lookup_super
end_function objc_msg_lookup_super

/* A send to nil leaves its sample to the next send. */
function objc_msgSend
    count_down .Lsample_send
    cbz receiver, .Lsend_nil
    ldr class, [receiver]
    probe jump_to_it, .Lsend_miss
.Lsend_miss:
    b miss_entry
.Lsend_nil:
    b nil_entry
.Lsample_send:
    cbz receiver, .Lsend_nil
    ldr class, [receiver]
    b sample_send_entry
end_function objc_msgSend

function objc_msgSendSuper
    count_down .Lsample_super
    ldp receiver, class, [super]
    cbz receiver, .Lsend_nil
    probe jump_to_it, .Lsend_miss
.Lsample_super:
    ldp receiver, class, [super]
    cbz receiver, .Lsend_nil
    b sample_send_super_entry
end_function objc_msgSendSuper

special_messengers

miss_path sample_send_entry, sample_send
miss_path sample_send_super_entry, sample_send_super
