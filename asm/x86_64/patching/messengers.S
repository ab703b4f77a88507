/* The entry points of a library that patches: the class cache's, behind the sampler's countdown
 * (runtime/patch/sampler.c), and those to which a fused stub brings what it cannot answer. */
#include "../class_cache.inc"
#include "../miss.inc"

.macro count_down sample
    mov sends_before_sample@gottpoff(%rip), %r11
    decl %fs:(%r11)
    js \sample
.endm

.macro count_lookup name
    count_down sample_\name
.Luncounted_\name:
.endm

lookups count_lookup, lookup_miss

/* For the unwinder (runtime/patch/tools.c). */
.globl uncounted_lookup
.hidden uncounted_lookup
.set uncounted_lookup, .Luncounted_lookup

function objc_msgSend
    count_down .Lsample_send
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
    count_down .Lsample_super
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
.macro fused_messenger name, class_at, nil_test, lookup
    .hidden \name
function \name
    mov %r10, FIRST_ARGUMENT
    mov %rax, DISTANCE
    mov %r11, %rax
    count_down .Lsample\@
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
    look_up_after_all .Luncounted_\lookup
.Lsample\@:
    look_up_after_all sample_\lookup
end_function \name
.endm

fused_messenger fused_send, 0, %r10, lookup
fused_messenger fused_send_super, SENDLAB_SUPER_CLASS, (%r10), lookup_super

#define TRAP_FLAG_BIT 8

/* Calls take_sample, which keeps the vector registers, and then goes on with the send. */
.macro sampling name, callee
private_function sample_\name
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
    jmp .Luncounted_\name
end_function sample_\name
.endm

sampling lookup, 0
sampling lookup_super, 1
sampling send, 2
sampling send_super, 3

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
