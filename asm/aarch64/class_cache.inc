/* The probe of <sendlab/blocks/class_cache.h>: mask the key into a byte offset, compare, and walk
 * on until the key, an empty bucket, or the end marker, which leads back to the first bucket.
 *
 * The mask is acquired, so that it fits the table. The key is not: an IMP loaded ahead of its key
 * is the zero of an empty bucket, which counts as a miss, or a closed one's, which is up to date. */
#include "messengers.inc"

#include <sendlab/blocks/class_cache.h>

#define key x10
#define mask x11
#define offset x11
#define cursor x12
#define held x13

/* Loading a bucket's key moves the cursor on to its IMP, since ldar takes no offset. */
.macro probe hit, miss
    add mask, class, #SENDLAB_CLASS_WORD
    ldr key, [selector]
    ldar mask, [mask]
    ldr cursor, [class, #SENDLAB_CLASS_TABLE]
    and offset, key, mask
    add cursor, cursor, offset
.Lcompare\@:
    ldr held, [cursor], #CLASS_CACHE_IMP
    cmp held, key
    b.ne .Lother_key\@
    ldar imp, [cursor]
    cbz imp, \miss
    \hit
.Lother_key\@:
    cbz held, \miss
    tbnz held, #63, .Lend_marker\@
    add cursor, cursor, #(CLASS_CACHE_BUCKET_BYTES - CLASS_CACHE_IMP)
    b .Lcompare\@
.Lend_marker\@:
    ldr cursor, [cursor]
    b .Lcompare\@
.endm
