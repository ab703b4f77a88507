/* Builds every public entry point from a back end's one macro,
 *
 *     probe hit, miss
 *
 * It starts with the class in `class` and the SEL in `selector`, keeps both, and may change only
 * x10-x17 and the flags. It ends each path with `\hit`, the IMP being in `imp`, or with a branch to
 * `miss`.
 *
 * AArch64 reorders loads unless one's address depends on the other. Where a probe needs order and
 * has no such dependency, it uses ldar. The IMP is always loaded so: a branch orders nothing, and
 * the method must see what +initialize, or whoever installed it, wrote. */
#include "entry.inc"

#define receiver x0
#define super x0
#define selector x1
/* Not x16 or x17, which a linker's veneer may change on the way to the miss path. */
#define class x9
/* Only a jump through x16 or x17 may land on a method's `bti c`. */
#define imp x17

.macro jump_to_it
    br imp
.endm

.macro return_it
    mov x0, imp
    ret
.endm

/* Each entry point starts with `\prologue NAME`, where a library that patches counts its sends. */
.macro no_prologue name
.endm

.macro messengers prologue=no_prologue
function objc_msgSend
    \prologue send
    cbz receiver, .Lsend_nil
    ldr class, [receiver]
    probe jump_to_it, .Lsend_miss
.Lsend_miss:
    b miss_entry
.Lsend_nil:
    b nil_entry
end_function objc_msgSend

function objc_msgSendSuper
    \prologue send_super
    ldp receiver, class, [super]
    cbz receiver, .Lsend_nil
    probe jump_to_it, .Lsuper_miss
.Lsuper_miss:
    b miss_entry
end_function objc_msgSendSuper

    /* A result in memory has its address in x8, so these need no code of their own. */
    alias objc_msgSend_stret, objc_msgSend
    alias objc_msgSend_fpret, objc_msgSend
    alias objc_msgSendSuper_stret, objc_msgSendSuper
    alias objc_msgSendSuper_fpret, objc_msgSendSuper
.endm

.macro lookups prologue=no_prologue
function objc_msg_lookup
    \prologue lookup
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
    \prologue lookup_super
    ldp x10, class, [super]
    cbz x10, .Llookup_nil
    probe return_it, .Llookup_super_miss
.Llookup_super_miss:
    b lookup_super_miss
end_function objc_msg_lookup_super
.endm

.if SENDLAB_SUPER_CLASS != 8
    .error "one ldp loads both words of a struct objc_super"
.endif
