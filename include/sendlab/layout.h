/* The records that GCC's Objective-C ABI fixes, and their offsets for assembly. */
#ifndef SENDLAB_LAYOUT_H
#define SENDLAB_LAYOUT_H

#define SENDLAB_CLASS_TABLE 64
#define SENDLAB_CLASS_WORD 72
#define SENDLAB_SUPER_CLASS 8
#define SENDLAB_SELECTOR_TYPES 8
#define SENDLAB_META_BIT 2 /* Of `info`. */

#ifndef __ASSEMBLER__

#include <objc/runtime.h>
#include <stdint.h>

struct objc_selector {
    uintptr_t key; /* The same in every record of one name; never 0. */
    const char *types;
};

struct objc_method {
    uintptr_t key; /* A compiler puts the name here, and the loader overwrites it. */
    const char *types;
    IMP imp;
};

/* The first match in a class's chain of lists wins. A list only ever grows at its end. */
struct objc_method_list {
    struct objc_method_list *next;
    int32_t count;
    uint32_t allocated; /* Padding, and so zero, in a compiled list. */
    struct objc_method methods[];
};

struct objc_class {
    Class isa;
    Class superclass;
    const char *name;
    int64_t version;
    uint64_t info;
    int64_t instance_size;
    struct objc_ivar_list *ivars;
    struct objc_method_list *methods;

    /* The back end's two words. Both start as zero. */
    void *table;
    uintptr_t word;

    struct sendlab_map *failures;
    struct objc_protocol_list *protocols;
    struct sendlab_class_state *state;
};

#define SENDLAB_ASSERT_WORD_AT(type, field, offset)                                                \
    _Static_assert(offsetof(type, field) == (offset) &&                                            \
                       sizeof(__typeof__(((type *)0)->field)) == 8,                                \
                   "assembly reads " #type "." #field " as the word at " #offset)

SENDLAB_ASSERT_WORD_AT(struct objc_class, table, SENDLAB_CLASS_TABLE);
SENDLAB_ASSERT_WORD_AT(struct objc_class, word, SENDLAB_CLASS_WORD);
SENDLAB_ASSERT_WORD_AT(struct objc_selector, key, 0);
SENDLAB_ASSERT_WORD_AT(struct objc_selector, types, SENDLAB_SELECTOR_TYPES);
_Static_assert(sizeof(struct objc_class) == 13 * sizeof(void *), "compilers emit 13 words");

#endif
#endif
