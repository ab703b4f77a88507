/* The pieces of a stub, in their order there. A piece's last operand may be a hole.
 *
 * A plain stub is called in the place of a messenger or a lookup, with their arguments, and may
 * change r10. A fused one is called in the place of the method. If rax is 0, the site has put off
 * its lookup and kept one of its arguments, and the other is still in its register. */
#include "../../piece.inc"
#include "../entry.inc"

#define HOLE 0x7fffffff
#define WIDE_HOLE 0x7fffffffffffffff

/* An assembler would choose the short forms. */
#define JE .byte 0x0f, 0x84; .long HOLE
#define JNE .byte 0x0f, 0x85; .long HOLE
#define JMP .byte 0xe9; .long HOLE
#define CALL .byte 0xe8; .long HOLE

/* The start of a fused stub. The displaced instruction follows. */
PIECE(if_called, test %rax, %rax; JNE)
PIECE(keep_receiver, mov %rdi, %r10)
PIECE(keep_selector, mov %rsi, %r11)

.macro tests form, receiver, selector, scratch
PIECE(\form\()_if_nil, test \receiver, \receiver; JE)
PIECE(\form\()_if_nil_self, cmpq $0, (\receiver); JE)
PIECE(\form\()_compare_key, mov (\selector), \scratch; cmp HOLE(%rip), \scratch)
PIECE(\form\()_load_class, mov (\receiver), \scratch)
PIECE(\form\()_load_start, mov SENDLAB_SUPER_CLASS(\receiver), \scratch)
PIECE(\form\()_compare_class, cmp HOLE(%rip), \scratch)
.endm

tests plain, %rdi, %rsi, %r10
tests fused, %r10, %r11, %rax

/* An entry is a comparison and then one direct branch, where that is enough. */
PIECE(if_equal, JE)
PIECE(unless_equal, JNE)
PIECE(take_self, mov (%rdi), %rdi)
PIECE(load_method, movabs $WIDE_HOLE, %rax)
PIECE(return, ret)
PIECE(jump, JMP)
PIECE(far_jump, jmp *0(%rip); .quad WIDE_HOLE)

/* The end of a fused stub: on to fused_send, or to a method that the caller had found. */
PIECE(set_distance, mov $HOLE, %eax)
PIECE(jump_to_called, jmp *%rax)

/* For the site. The wide forms replace a call through the global offset table. */
PIECE(mark, xor %eax, %eax)
PIECE(wide_mark, xor %rax, %rax)
PIECE(call, CALL)
PIECE(wide_call, .byte 0x67; CALL)
