/* Builds every public entry point from a back end's one macro,
 *
 *     probe selector, hit, miss
 *
 * It starts with the class in r10 and the SEL in the register `selector`, and may change only r10,
 * r11 and the flags. It ends each path with `\hit OPERAND`, where the operand is the IMP in a
 * register or in memory, or with a jump to `miss`.
 *
 * x86-64 keeps loads in order, so the acquire loads of the C twin are plain loads here. */
#include "entry.inc"

.macro jump_to operand
    jmp *\operand
.endm

.macro jump_as_super operand
    mov (%rdi), %rdi
    jmp *\operand
.endm

.macro jump_as_super_stret operand
    mov (%rsi), %rsi
    jmp *\operand
.endm

.macro return_it operand
    mov \operand, %rax
    ret
.endm

.macro messenger name, receiver, selector, nil, miss
function \name
    test \receiver, \receiver
    jz .Lnil\@
    mov (\receiver), %r10
    probe \selector, jump_to, .Lmiss\@
.Lmiss\@:
    mov (\receiver), %r10
    jmp \miss
.Lnil\@:
    jmp \nil
end_function \name
.endm

.macro super_messenger name, super, selector, hit, nil, miss
function \name
    cmpq $0, (\super)
    je .Lnil\@
    mov SENDLAB_SUPER_CLASS(\super), %r10
    probe \selector, \hit, .Lmiss\@
.Lmiss\@:
    mov SENDLAB_SUPER_CLASS(\super), %r10
    mov (\super), \super
    jmp \miss
.Lnil\@:
    jmp \nil
end_function \name
.endm

.macro special_messengers
    messenger objc_msgSend_fpret, %rdi, %rsi, nil_entry_x87, miss_entry
    messenger objc_msgSend_stret, %rsi, %rdx, nil_entry_stret, miss_entry_stret
    super_messenger objc_msgSendSuper_fpret, %rdi, %rsi, jump_as_super, nil_entry_x87, miss_entry
    super_messenger objc_msgSendSuper_stret, %rsi, %rdx, jump_as_super_stret, nil_entry_stret, \
        miss_entry_stret
.endm

.macro messengers
    messenger objc_msgSend, %rdi, %rsi, nil_entry, miss_entry
    super_messenger objc_msgSendSuper, %rdi, %rsi, jump_as_super, nil_entry, miss_entry
    special_messengers
.endm

/* Each lookup starts with `\prologue NAME`, where a library that patches counts its sends. */
.macro no_prologue name
.endm

.macro lookups prologue=no_prologue, miss=.Llookup_miss
function objc_msg_lookup
    \prologue lookup
    test %rdi, %rdi
    jz .Llookup_nil
    mov (%rdi), %r10
    probe %rsi, return_it, \miss
.Llookup_miss:
    jmp lookup_miss
.Llookup_nil:
    mov %rsi, %rdi
    jmp sendlab_nil_method@PLT
end_function objc_msg_lookup

function objc_msg_lookup_super
    \prologue lookup_super
    cmpq $0, (%rdi)
    je .Llookup_nil
    mov SENDLAB_SUPER_CLASS(%rdi), %r10
    probe %rsi, return_it, lookup_super_miss
end_function objc_msg_lookup_super
.endm
