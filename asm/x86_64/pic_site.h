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

not_first:
    if (SENDLAB_BRIEF)
        return NULL;
    const struct site_entry *entry;
    __asm__ volatile("mov %1, %0" : "=r"(entry) : "m"(cell->others) : "memory");
    if ((uintptr_t)entry == PIC_MEGAMORPHIC)
        return class_cache_probe(cls, selector->key);
    if (SENDLAB_UNLIKELY(!entry))
        return NULL;

    /* Each entry passed over costs one taken branch, and a hit falls out of the loop. The list's
     * end leaves the carry flag set. An `asm goto` would be plainer, but GCC 12 miscompiles those
     * that have outputs. */
    bool missed;
    __asm__ volatile(".Lpic_next%=:\n\t"
                     "mov (%[entry]), %[imp]\n\t"
                     "add %[size], %[entry]\n\t"
                     "cmp $1, %[imp]\n\t"
                     "jb .Lpic_done%=\n\t"
                     "cmp %[cls], %[imp]\n\t"
                     "jne .Lpic_next%=\n\t"
                     "cmp %[selector], %c[entry_selector] - %c[size](%[entry])\n\t"
                     "jne .Lpic_next%=\n\t"
                     "mov %c[entry_imp] - %c[size](%[entry]), %[imp]\n"
                     ".Lpic_done%=:"
                     : [imp] "=&r"(imp), [entry] "+&r"(entry), "=@ccc"(missed)
                     : [cls] "r"(cls), [selector] "r"(selector), [size] "i"(sizeof *entry),
                       [entry_selector] "i"(offsetof(struct site_entry, selector)),
                       [entry_imp] "i"(offsetof(struct site_entry, imp))
                     : "memory");
    if (SENDLAB_UNLIKELY(missed))
        return NULL;
    SENDLAB_ASSUME(imp);
    return imp;
}
