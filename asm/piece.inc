/* A piece of a stub: its size, and then code to be copied (runtime/patch/emitter.h). */
.macro piece name
    .section .rodata
    .globl piece_\name
    .hidden piece_\name
    .balign 4
piece_\name:
    .long .Lend_of_\name - .Lstart_of_\name
.Lstart_of_\name:
.endm

.macro end_piece name
.Lend_of_\name:
.endm

#define PIECE(name, ...) piece name; __VA_ARGS__; end_piece name
