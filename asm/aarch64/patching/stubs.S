/* The pieces of a stub, in their order there. A piece's last operand may be a hole.
 *
 * A stub is called in the place of a messenger or a lookup, with their arguments, and may change
 * x9-x17. Guards are acquired, so that a method sees what +initialize wrote. */
#include "../../piece.inc"
#include "../entry.inc"

#define receiver x0
#define super x0
#define selector x1
#define class x9
#define guard x10
#define wanted x11
#define key x12
/* Only a jump through x16 or x17 may land on a `bti c`. */
#define callee x16
#define target x17

#define HOLE .
#define WIDE_HOLE .quad 0

/* A site that called through a register may be calling something else this time. */
PIECE(take_callee, mov callee, x0)
piece check_callee
    ldr target, .Lexpected
    cmp callee, target
    b.eq .Las_expected
    br callee
.Lexpected:
    WIDE_HOLE
.Las_expected:
end_piece check_callee

PIECE(if_nil, cbz receiver, HOLE)
PIECE(if_nil_self, ldr class, [super]; cbz class, HOLE)
/* adrp guard, HOLE, which an assembler would leave to the linker. */
PIECE(guards_page, .inst 0x9000000a)
PIECE(guards_offset, add guard, guard, #0)
PIECE(compare_key, ldr key, [selector]; ldr wanted, [guard]; cmp key, wanted; b.ne HOLE)
PIECE(load_class, ldr class, [receiver])
PIECE(load_start, ldr class, [super, #SENDLAB_SUPER_CLASS])

/* An entry. */
PIECE(compare_class, add guard, guard, #8; ldar wanted, [guard]; cmp class, wanted; b.ne HOLE)
PIECE(take_self, ldr receiver, [super])
PIECE(return_method, ldr x0, . + 8; ret; WIDE_HOLE)
PIECE(jump, b HOLE)
PIECE(far_jump, ldr target, . + 8; br target; WIDE_HOLE)

/* For the site. */
PIECE(call, bl HOLE)
