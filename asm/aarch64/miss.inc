/* The way from a messenger into C and on to the method: save every argument, call a function like
 * messenger_miss, restore them, and jump. Arguments on the stack stay where they are. The class is
 * in x9.
 *
 * The arguments are x0-x7, x8 (the address of a result in memory) and q0-q7. A method that takes
 * SVE vectors has a calling convention of its own, and cannot be sent by a messenger. */

/* enum result_convention */
#define RESULT_IN_REGISTERS 0

#define INTEGERS 16
#define VECTORS 96
#define FRAME_BYTES 224

/* With stp and str, or ldp and ldr. */
.macro move_arguments pair, single
    \pair x0, x1, [sp, #INTEGERS]
    \pair x2, x3, [sp, #INTEGERS + 16]
    \pair x4, x5, [sp, #INTEGERS + 32]
    \pair x6, x7, [sp, #INTEGERS + 48]
    \single x8, [sp, #INTEGERS + 64]
    \pair q0, q1, [sp, #VECTORS]
    \pair q2, q3, [sp, #VECTORS + 32]
    \pair q4, q5, [sp, #VECTORS + 64]
    \pair q6, q7, [sp, #VECTORS + 96]
.endm

.macro enter_frame bytes
    stp x29, x30, [sp, #-\bytes]!
    .cfi_def_cfa_offset \bytes
    .cfi_rel_offset x29, 0
    .cfi_rel_offset x30, 8
    mov x29, sp
    .cfi_def_cfa_register x29
.endm

.macro leave_frame bytes
    ldp x29, x30, [sp], #\bytes
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
.endm

.macro miss_path name, callee
private_function \name
    enter_frame FRAME_BYTES
    move_arguments stp, str

    add x0, sp, #INTEGERS
    mov x2, x9
    mov w3, #RESULT_IN_REGISTERS
    bl \callee
    mov x17, x0

    move_arguments ldp, ldr
    leave_frame FRAME_BYTES
    br x17
end_function \name
.endm
