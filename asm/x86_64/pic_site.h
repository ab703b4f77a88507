/* The call site of impls/pic.c. A monomorphic hit is two compares against the cell and one load.
 * Past that lie the polymorphic entries, or for a megamorphic site the class's own cache. */

static inline __attribute__((always_inline)) IMP sendlab_probe_cell(struct pic_cell *cell,
                                                                    Class cls, SEL selector)
{
    IMP imp;
    /* With `asm goto`, GCC would first load the cell's address. */
    bool differs;
    __asm__ volatile("cmp %1, %2" : "=@ccne"(differs) : "r"(cls), "m"(cell->first.cls));
    if (SENDLAB_UNLIKELY(differs))
        goto not_first;
    __asm__ volatile("cmp %1, %2" : "=@ccne"(differs) : "r"(selector), "m"(cell->first.selector));
    if (SENDLAB_UNLIKELY(differs))
        goto not_first;
    __asm__ volatile("mov %1, %0" : "=r"(imp) : "m"(cell->first.imp));
    SENDLAB_ASSUME(imp);
    return imp;

not_first:;
    /* A miss leaves the carry flag set, since each test for 0 is a compare with 1. An `asm goto`
     * would be plainer, but GCC 12 miscompiles those that have outputs. */
    _Static_assert(PIC_MEGAMORPHIC == 1, "a cell with no other entries is below it");
    uintptr_t key;
    bool missed;
    __asm__ volatile("mov %[others], %[entry]\n\t"
                     "cmp %[megamorphic], %[entry]\n\t"
                     "ja .Lpic_compare%=\n\t"
                     "jb .Lpic_done%=\n\t"

                     "mov (%[selector]), %[key]\n\t"
                     "mov %c[mask](%[cls]), %[entry]\n\t"
                     "and %[key], %[entry]\n\t"
                     "add %c[table](%[cls]), %[entry]\n"
                     ".Lpic_bucket%=:\n\t"
                     "cmp %[key], (%[entry])\n\t"
                     "jne .Lpic_other_key%=\n\t"
                     "mov %c[bucket_imp](%[entry]), %[entry]\n\t"
                     "jmp .Lpic_done%=\n"
                     ".Lpic_other_key%=:\n\t"
                     "cmpq $1, (%[entry])\n\t"
                     "jb .Lpic_done%=\n\t"
                     "lea %c[bucket_bytes](%[entry]), %[entry]\n\t"
                     "jge .Lpic_bucket%=\n\t"
                     "mov %c[bucket_imp] - %c[bucket_bytes](%[entry]), %[entry]\n\t"
                     "jmp .Lpic_bucket%=\n"

                     ".Lpic_next%=:\n\t"
                     "cmpq $1, (%[entry])\n\t"
                     "jb .Lpic_done%=\n\t"
                     "add %[entry_bytes], %[entry]\n"
                     ".Lpic_compare%=:\n\t"
                     "cmp %[cls], (%[entry])\n\t"
                     "jne .Lpic_next%=\n\t"
                     "cmp %[selector], %c[entry_selector](%[entry])\n\t"
                     "jne .Lpic_next%=\n\t"
                     "mov %c[entry_imp](%[entry]), %[entry]\n"
                     ".Lpic_done%=:"
                     : [entry] "=&r"(imp), [key] "=&r"(key), "=@ccc"(missed)
                     : [cls] "r"(cls), [selector] "r"(selector), [others] "m"(cell->others),
                       [megamorphic] "i"(PIC_MEGAMORPHIC), [mask] "i"(SENDLAB_CLASS_WORD),
                       [table] "i"(SENDLAB_CLASS_TABLE), [bucket_imp] "i"(CLASS_CACHE_IMP),
                       [bucket_bytes] "i"(CLASS_CACHE_BUCKET_BYTES),
                       [entry_bytes] "i"(sizeof(struct site_entry)),
                       [entry_selector] "i"(offsetof(struct site_entry, selector)),
                       [entry_imp] "i"(offsetof(struct site_entry, imp))
                     : "memory");
    if (SENDLAB_UNLIKELY(missed))
        return NULL;
    SENDLAB_ASSUME(imp);
    return imp;
}
