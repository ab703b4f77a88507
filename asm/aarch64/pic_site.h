/* The call site of impls/pic.c. A monomorphic hit is three loads from the cell and one branch.
 * Past that lie the polymorphic entries, or for a megamorphic site the class's own cache.
 *
 * The first entry's class is acquired, since reopening the entry stores a new IMP before it. The
 * list of others is reached through its own address, which orders it. For the class's cache and
 * for why each IMP is acquired, see class_cache.inc and messengers.inc. */

_Static_assert(offsetof(struct site_entry, cls) == 0 && offsetof(struct site_entry, selector) == 8,
               "one ldp loads an entry's class and selector");

static inline __attribute__((always_inline)) IMP sendlab_probe_cell(struct pic_cell *cell,
                                                                    Class cls, SEL selector)
{
    IMP imp;
    __asm__ goto("ldar x16, [%[first]]\n\t"
                 "ldr x17, [%[first], #8]\n\t"
                 "cmp x16, %[cls]\n\t"
                 "ccmp x17, %[selector], #0, eq\n\t"
                 "b.ne %l[not_first]"
                 :
                 : [cls] "r"(cls), [selector] "r"(selector), [first] "r"(&cell->first)
                 : "x16", "x17", "cc", "memory"
                 : not_first);
    __asm__ volatile("ldar %0, %1" : "=r"(imp) : "Q"(cell->first.imp) : "memory");
    SENDLAB_ASSUME(imp);
    return imp;

not_first:
    if (SENDLAB_BRIEF)
        return NULL;
    /* x16 and x17 hold an entry's class and selector, or a bucket's key and the key sought. */
    __asm__ volatile("ldr %[cursor], %[others]\n\t"
                     "cmp %[cursor], %[megamorphic]\n\t"
                     "b.hi .Lpic_compare%=\n\t"
                     "b.lo .Lpic_done%=\n\t"

                     "add x16, %[cls], %[mask]\n\t"
                     "ldr x17, [%[selector]]\n\t"
                     "ldar x16, [x16]\n\t"
                     "ldr %[cursor], [%[cls], %[table]]\n\t"
                     "and x16, x16, x17\n\t"
                     "add %[cursor], %[cursor], x16\n"
                     ".Lpic_bucket%=:\n\t"
                     "ldr x16, [%[cursor]], %[bucket_imp]\n\t"
                     "cmp x16, x17\n\t"
                     "b.eq .Lpic_found%=\n\t"
                     "cbz x16, .Lpic_miss%=\n\t"
                     "tbnz x16, #63, .Lpic_end_marker%=\n\t"
                     "add %[cursor], %[cursor], %[bucket_rest]\n\t"
                     "b .Lpic_bucket%=\n"
                     ".Lpic_end_marker%=:\n\t"
                     "ldr %[cursor], [%[cursor]]\n\t"
                     "b .Lpic_bucket%=\n"
                     ".Lpic_miss%=:\n\t"
                     "mov %[cursor], xzr\n\t"
                     "b .Lpic_done%=\n"

                     ".Lpic_next%=:\n\t"
                     "ldr x16, [%[cursor], %[entry_bytes]]!\n\t"
                     "cbz x16, .Lpic_miss%=\n"
                     ".Lpic_compare%=:\n\t"
                     "ldp x16, x17, [%[cursor]]\n\t"
                     "cmp x16, %[cls]\n\t"
                     "ccmp x17, %[selector], #0, eq\n\t"
                     "b.ne .Lpic_next%=\n\t"
                     "add %[cursor], %[cursor], %[entry_imp]\n"
                     ".Lpic_found%=:\n\t"
                     "ldar %[cursor], [%[cursor]]\n"
                     ".Lpic_done%=:"
                     : [cursor] "=&r"(imp)
                     : [cls] "r"(cls), [selector] "r"(selector), [others] "m"(cell->others),
                       [megamorphic] "i"(PIC_MEGAMORPHIC), [mask] "i"(SENDLAB_CLASS_WORD),
                       [table] "i"(SENDLAB_CLASS_TABLE), [bucket_imp] "i"(CLASS_CACHE_IMP),
                       [bucket_rest] "i"(CLASS_CACHE_BUCKET_BYTES - CLASS_CACHE_IMP),
                       [entry_bytes] "i"(sizeof(struct site_entry)),
                       [entry_imp] "i"(offsetof(struct site_entry, imp))
                     : "x16", "x17", "cc", "memory");
    return imp;
}
