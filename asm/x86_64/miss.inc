/* The way from a messenger into C and on to the method: save every argument, call a function like
 * messenger_miss, restore them, and jump. Arguments on the stack stay where they are. The class is
 * in r10.
 *
 * The C library clears the upper halves of the vector registers, so if those are in use the
 * registers are saved whole, by xsave. That costs more than the rest of a miss, and is rare. */

/* enum result_convention */
#define RESULT_IN_REGISTERS 0
#define RESULT_IN_MEMORY 1

#define SAVED_RDI -8(%rbp)
#define SAVED_RSI -16(%rbp)
#define INTEGER_BYTES 56
#define SAVED_WHOLE -64(%rbp)

/* The state components for the upper halves of ymm0-15 and of zmm0-15; then with SSE's. */
#define UPPER_HALVES 0x44
#define VECTOR_STATE 0x46
#define VECTOR_BYTES 1664
#define XSAVE_HEADER 512

/* Leaves in SAVED_WHOLE whether xsave was used. */
.macro save_vectors
    xor %eax, %eax
    cmpb $0, cpu_has_wide_vectors(%rip)
    je .Lnarrow\@
    cmpb $0, cpu_reports_state_in_use(%rip)
    je .Lwhole\@
    mov $1, %ecx
    xgetbv
    and $(UPPER_HALVES), %eax
    jz .Lnarrow\@
.Lwhole\@:
    xor %edx, %edx
    .irp offset, 0, 8, 16, 24, 32, 40, 48, 56
    mov %rdx, XSAVE_HEADER + \offset(%rsp)
    .endr
    mov $(VECTOR_STATE), %eax
    xsave (%rsp)
    jmp .Lsaved\@
.Lnarrow\@:
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movaps %xmm\number, 16 * \number(%rsp)
    .endr
.Lsaved\@:
    mov %eax, SAVED_WHOLE
.endm

.macro restore_vectors
    mov SAVED_WHOLE, %eax
    test %eax, %eax
    jz .Lwere_narrow\@
    xor %edx, %edx
    xrstor (%rsp)
    jmp .Lrestored\@
.Lwere_narrow\@:
    cmpb $0, cpu_has_wide_vectors(%rip)
    je .Lload\@
    vzeroupper
.Lload\@:
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movaps 16 * \number(%rsp), %xmm\number
    .endr
.Lrestored\@:
.endm

.macro miss_path name, saved_receiver, selector, convention, callee
private_function \name
    push %rbp
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %rbp, 0
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    /* rax counts the vector arguments of a variadic call. */
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\register
    .endr
    mov \selector, %rsi
    sub $(VECTOR_BYTES + 8), %rsp
    and $-64, %rsp
    save_vectors

    lea \saved_receiver, %rdi
    mov %r10, %rdx
    mov $\convention, %ecx
    call \callee
    mov %rax, %r11

    restore_vectors
    lea -INTEGER_BYTES(%rbp), %rsp
    .irp register, rax, r9, r8, rcx, rdx, rsi, rdi
    pop %\register
    .endr
    pop %rbp
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    jmp *%r11
end_function \name
.endm
