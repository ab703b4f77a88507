/* What `sendlab cc --path inline` puts at a call site: a cell, the first step of the back end's
 * probe, and one call for all else.
 *
 * No program includes this file. `sendlab cc` preprocesses it and prefixes each name that does not
 * start with sendlab_compiled_, so that neither the back end's names nor the headers that it uses
 * can meet the program's. forced.h then gives these functions the names that compilers call. */
#define SENDLAB_BRIEF true
#include <sendlab/send.h>

/* A site that sees many classes goes this way often. */
__attribute__((noplt)) IMP sendlab_whole_lookup(id receiver, SEL selector, void *cell);

#ifdef __x86_64__
#define SENDLAB_ADDRESS_OF_CELL "lea 1b(%%rip), %0"
#else
#define SENDLAB_ADDRESS_OF_CELL "adrp %0, 1b; add %0, %0, :lo12:1b"
#endif

/* A static variable would be shared by every site that a function is inlined into, but an asm
 * statement is copied with it. A compiler may merge two sites whose `distinction` is the same.
 * Having that in a register first also keeps gcc from loading it again on each way to a miss. */
#define SENDLAB_NEW_CELL(type, distinction)                                                        \
    ({                                                                                             \
        void *zeros;                                                                               \
        __asm__ volatile inline(".pushsection .bss; .balign %c1; 1: .zero %c2; "                   \
                                ".popsection; " SENDLAB_ADDRESS_OF_CELL                            \
                                : "=r"(zeros)                                                      \
                                : "i"(_Alignof(type)), "i"(sizeof(type)), "r"(distinction));       \
        zeros;                                                                                     \
    })

#ifdef SENDLAB_CELL
#define SENDLAB_NEW_SEND_CELL(selector) SENDLAB_NEW_CELL(sendlab_cell, selector)
#else
#define SENDLAB_NEW_SEND_CELL(selector) NULL
#endif

SENDLAB_AT_SITE IMP sendlab_compiled_lookup(void *receiver, const void *selector)
{
    void *const cell = SENDLAB_NEW_SEND_CELL(selector);
    const IMP found = SENDLAB_LIKELY(receiver)
                          ? SENDLAB_SITE_PROBE(cell, object_getClass(receiver), (SEL)selector)
                          : NULL;
    return SENDLAB_LIKELY(found) ? found : sendlab_whole_lookup(receiver, selector, cell);
}

SENDLAB_AT_SITE IMP sendlab_compiled_lookup_super(const void *arguments, const void *selector)
{
    /* The program's struct objc_super is another type than ours. */
    struct objc_super super;
    __builtin_memcpy(&super, arguments, sizeof super);
    void *const cell = SENDLAB_NEW_SEND_CELL(selector);
    const IMP found = SENDLAB_LIKELY(super.self)
                          ? SENDLAB_SITE_PROBE(cell, super.super_class, (SEL)selector)
                          : NULL;
    return SENDLAB_LIKELY(found)
               ? found
               : sendlab_whole_lookup_super(super.self, selector, cell, super.super_class);
}

SENDLAB_AT_SITE void *sendlab_compiled_class(const char *name, bool is_required)
{
    struct sendlab_class_reference *const cell =
        SENDLAB_NEW_CELL(struct sendlab_class_reference, name);
    if (__builtin_constant_p(name) || SENDLAB_LIKELY(SENDLAB_LOAD(cell->name) == name)) {
        Class cls = SENDLAB_LOAD(cell->cls);
        if (SENDLAB_LIKELY(cls))
            return cls;
    }
    return is_required ? sendlab_required_class(name, cell) : sendlab_optional_class(name, cell);
}

/* Foundation asks these for each object that it makes or frees. They are as in runtime/class/. */

SENDLAB_AT_SITE bool sendlab_compiled_is_meta(const void *cls)
{
    return cls && (SENDLAB_LOAD(((const struct objc_class *)cls)->info) & SENDLAB_META_BIT);
}

SENDLAB_AT_SITE void *sendlab_compiled_superclass(const void *cls)
{
    const struct objc_class *const record = cls;
    return record && record->state ? SENDLAB_LOAD(record->superclass) : Nil;
}

SENDLAB_AT_SITE void *sendlab_compiled_set_class(void *object, void *cls)
{
    Class old = object_getClass(object);
    if (object)
        SENDLAB_STORE(((id)object)->class_pointer, (Class)cls);
    return old;
}

/* Only a library of this back end, with these parameters, has the function. The dynamic linker
 * refuses any other, before a site can read tables that are not its own. */
void SENDLAB_FINGERPRINT(void);
__attribute__((used,
               section(".init_array"))) static void (*fingerprint)(void) = SENDLAB_FINGERPRINT;
