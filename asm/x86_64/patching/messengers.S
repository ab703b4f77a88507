/* The entry points of a library that patches: the class cache's, behind the sampler's countdown
 * (runtime/patch/sampler.c), and those to which a fused stub brings what it cannot answer. */
#include "../class_cache.inc"
#include "../miss.inc"

.macro count_down scratch, sample
    mov sends_before_sample@gottpoff(%rip), \scratch
    decl %fs:(\scratch)
    js \sample
.endm

.macro second_entry name
    .globl \name
    .hidden \name
\name:
.endm

function objc_msg_lookup
    count_down %r11, sample_lookup
second_entry uncounted_lookup
    test %rdi, %rdi
    jz .Llookup_nil
    mov (%rdi), %r10
    probe %rsi, return_it, lookup_miss
.Llookup_nil:
    mov %rsi, %rdi
    jmp sendlab_nil_method@PLT
end_function objc_msg_lookup

function objc_msg_lookup_super
    count_down %r11, sample_lookup_super
second_entry uncounted_lookup_super
    cmpq $0, (%rdi)
    je .Llookup_nil
    mov SENDLAB_SUPER_CLASS(%rdi), %r10
    probe %rsi, return_it, lookup_super_miss
end_function objc_msg_lookup_super

function objc_msgSend
    count_down %r11, .Lsample_send
.Luncounted_send:
    test %rdi, %rdi
    jz nil_entry
    mov (%rdi), %r10
    probe %rsi, jump_to, .Lsend_miss
.Lsend_miss:
    mov (%rdi), %r10
    jmp miss_entry
.Lsample_send:
    jmp sample_send
end_function objc_msgSend

function objc_msgSendSuper
    count_down %r11, .Lsample_super
.Luncounted_send_super:
    cmpq $0, (%rdi)
    je nil_entry
    mov SENDLAB_SUPER_CLASS(%rdi), %r10
    probe %rsi, jump_as_super, .Lsuper_miss
.Lsuper_miss:
    mov SENDLAB_SUPER_CLASS(%rdi), %r10
    mov (%rdi), %rdi
    jmp miss_entry
.Lsample_super:
    jmp sample_send_super
end_function objc_msgSendSuper

special_messengers

/* In the red zone. */
#define FIRST_ARGUMENT -8(%rsp)
#define DISTANCE -16(%rsp)

/* Moves the return address back to the end of the lookup's call, and gives that its arguments. The
 * site then carries on as it was compiled, so whatever the lookup runs or throws sees no change. */
.macro look_up_after_all lookup
    mov FIRST_ARGUMENT, %rdi
    mov %rax, %rsi
    mov DISTANCE, %rax
    sub %rax, (%rsp)
    jmp \lookup
.endm

/* The method's arguments are in place, the lookup's are in r10 and r11, and rax is the length of
 * the site after its lookup. */
.macro fused_messenger name, class_at, nil_test, uncounted, sample
    .hidden \name
function \name
    mov %r10, FIRST_ARGUMENT
    mov %rax, DISTANCE
    mov %r11, %rax
    count_down %r11, .Lsample\@
    cmpq $0, \nil_test
    je .Lnil\@
    mov \class_at(%r10), %r10
    probe %rax, jump_to, .Lmiss\@
.Lnil\@:
    /* The commonest types, which sendlab_nil_method would give nil_entry too. */
    mov SENDLAB_SELECTOR_TYPES(%rax), %r11
    test %r11, %r11
    jz nil_entry
    cmpb $0x40, (%r11) /* @ */
    je nil_entry
    cmpb $0x76, (%r11) /* v */
    je nil_entry
.Lmiss\@:
    look_up_after_all \uncounted
.Lsample\@:
    look_up_after_all \sample
end_function \name
.endm

fused_messenger fused_send, 0, %r10, uncounted_lookup, sample_lookup
fused_messenger fused_send_super, SENDLAB_SUPER_CLASS, (%r10), uncounted_lookup_super, \
    sample_lookup_super

#define TRAP_FLAG_BIT 8

/* Calls take_sample, which keeps the vector registers, and then goes on with the send. */
.macro sampling name, callee, uncounted
private_function \name
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\register
    .cfi_adjust_cfa_offset 8
    .endr
    mov $\callee, %edx
    mov INTEGER_BYTES(%rsp), %rcx
    pushf
    .cfi_adjust_cfa_offset 8
    pop %r8
    .cfi_adjust_cfa_offset -8
    shr $(TRAP_FLAG_BIT), %r8d
    and $1, %r8d
    call take_sample
    .irp register, rax, r9, r8, rcx, rdx, rsi, rdi
    pop %\register
    .cfi_adjust_cfa_offset -8
    .endr
    jmp \uncounted
end_function \name
.endm

sampling sample_lookup, 0, uncounted_lookup
sampling sample_lookup_super, 1, uncounted_lookup_super
sampling sample_send, 2, .Luncounted_send
sampling sample_send_super, 3, .Luncounted_send_super

/* call_on_stack(argument, function, top). The vector registers are saved there. SAVED_WHOLE lies
 * in the red zone of the stack that is left. */
private_function call_on_stack
    push %rbp
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %rbp, 0
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    lea -VECTOR_BYTES(%rdx), %rsp
    save_vectors
    call *%rsi
    restore_vectors
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    ret
end_function call_on_stack
