/* The probe of <sendlab/blocks/class_cache.h>: mask the key into a byte offset, compare, and walk
 * on until the key, an empty bucket, or the end marker, which leads back to the first bucket. */
#include "messengers.inc"

#include <sendlab/blocks/class_cache.h>

#define class %r10
#define key %r10
#define bucket %r11

.macro probe selector, hit, miss
    mov (\selector), bucket
    and SENDLAB_CLASS_WORD(class), bucket
    add SENDLAB_CLASS_TABLE(class), bucket
    mov (\selector), key
.Lcompare\@:
    cmp key, (bucket)
    jne .Lother_key\@
    \hit CLASS_CACHE_IMP(bucket)
.Lother_key\@:
    cmpq $0, (bucket)
    jle .Lempty_or_end\@
    add $(CLASS_CACHE_BUCKET_BYTES), bucket
    cmp key, (bucket)
    jne .Lother_key\@
    \hit CLASS_CACHE_IMP(bucket)
.Lempty_or_end\@:
    je \miss
    mov CLASS_CACHE_IMP(bucket), bucket
    jmp .Lcompare\@
.endm
