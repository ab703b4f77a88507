/* Sites written by hand, for shapes_x86_64.c. Each is
 *
 *     intptr_t site(id receiver, SEL selector, id self, SEL cmd, IMP other)
 *
 * and looks up the first two arguments but passes the second two. */
#define RECEIVER mov %rbx, %rdi
#define SELECTOR mov %rbp, %rsi
#define LOOK_UP call objc_msg_lookup@PLT
#define SLOT 0(%rsp)

.macro begin name
    .text
    .globl \name
\name:
    .cfi_startproc
    push %rbx
    push %rbp
    sub $8, %rsp
    .cfi_def_cfa_offset 32
    .cfi_offset %rbx, -16
    .cfi_offset %rbp, -24
    mov %rdx, %rbx
    mov %rcx, %rbp
    mov %rcx, SLOT
    mov %rcx, global_cmd(%rip)
    mov %rsp, stack_cmd(%rip)
.endm

.macro leave_frame
    add $8, %rsp
    pop %rbp
    pop %rbx
.endm

.macro finish
    call *%rax
    leave_frame
    ret
    .cfi_endproc
.endm

#define SITE(name, ...) begin name; __VA_ARGS__; finish

SITE(receiver_last, LOOK_UP; SELECTOR; RECEIVER)
SITE(selector_last, LOOK_UP; RECEIVER; xor %edx, %edx; SELECTOR)
SITE(through_got, call *objc_msg_lookup@GOTPCREL(%rip); SELECTOR; RECEIVER)
SITE(long_last_move, LOOK_UP; SELECTOR; {disp32} lea 0(%rbx), %rdi)
SITE(relative_last_move, LOOK_UP; RECEIVER; lea global_cmd(%rip), %rsi)
SITE(reads_stack, LOOK_UP; mov SLOT, %rsi; RECEIVER)
SITE(across_pages, jmp 1f; .balign 4096; .skip 4093; 1: LOOK_UP; SELECTOR; RECEIVER)

SITE(reads_global, LOOK_UP; mov global_cmd(%rip), %rsi; RECEIVER)
SITE(writes_stack, LOOK_UP; mov %rbx, SLOT; SELECTOR; RECEIVER)
SITE(writes_saved_register, LOOK_UP; SELECTOR; xor %ebp, %ebp; RECEIVER)
SITE(copies_method, LOOK_UP; mov %rax, %rdx; SELECTOR; RECEIVER)
SITE(uses_r11, LOOK_UP; mov %rbx, %r11; SELECTOR; mov %r11, %rdi)
SITE(branches, LOOK_UP; SELECTOR; jmp 1f; 1: RECEIVER)
SITE(other_last_move, LOOK_UP; SELECTOR; RECEIVER; mov %rbx, %rdx)
SITE(short_last_move, LOOK_UP; SELECTOR; RECEIVER; xor %edx, %edx)
SITE(stack_last_move, LOOK_UP; RECEIVER; mov SLOT, %rsi)

SITE(through_variable, call *lookup_variable(%rip); SELECTOR; RECEIVER)
SITE(through_jump_to_variable, call jump_to_variable; SELECTOR; RECEIVER)
SITE(through_tail_call, call method_for_selector; SELECTOR; RECEIVER)
/* With the two bytes before it, the call also reads as `call *disp32(%rax,%rbp,8)`. */
SITE(two_readings, mov $0x94ff, %r11w; LOOK_UP; SELECTOR; RECEIVER)

begin tail_call
    LOOK_UP
    SELECTOR
    RECEIVER
    leave_frame
    jmp *%rax
    .cfi_endproc

/* Given another function, it jumps into the site: before the instruction numbered `entrance`. */
begin with_entrances
    mov %r8, %rax
    test %rax, %rax
    jz 0f
    cmpl $1, entrance(%rip)
    jb 1f
    SELECTOR
    je 2f
    RECEIVER
    jmp 3f
0:  LOOK_UP
    .globl after_lookup
after_lookup:
1:  SELECTOR
2:  RECEIVER
3:  finish

jump_to_variable:
    jmp *lookup_variable(%rip)

method_for_selector:
    nop
    jmp objc_msg_lookup@PLT

    .section .note.GNU-stack, "", @progbits
