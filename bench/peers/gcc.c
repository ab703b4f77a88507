/* The adapter for GCC's libobjc. */
#include <sendlab/adapter.h>

/* What the loader calls for each compiled class. */
void gcc_load_class(Class cls) __asm__("__objc_init_class");
void gcc_update_tables(Class cls) __asm__("__objc_update_dispatch_table_for_class");

enum { GCC_INFO_WORD = 4, GCC_IN_CONSTRUCTION = 0x10 };

/* objc_registerClassPair visits every class each time, which takes a minute for 20,000. This leaves
 * the class as the loader would, and the first send then links them all in one visit. */
static inline void gcc_register_lazily(Class cls)
{
    ((unsigned long *)cls)[GCC_INFO_WORD] &= ~(unsigned long)GCC_IN_CONSTRUCTION;
    ((unsigned long *)object_getClass((id)cls))[GCC_INFO_WORD] &=
        ~(unsigned long)GCC_IN_CONSTRUCTION;
    gcc_load_class(cls);
}
#define SENDLAB_REGISTER_ONE_OF_MANY gcc_register_lazily

/* class_replaceMethod searches every method of every class, and then updates only the owner's
 * table, so a subclass may keep the old method. This is what class_addMethod does instead. */
static inline void gcc_replace_method(Class cls, SEL selector, IMP imp)
{
    struct {
        const void *name, *types;
        IMP imp;
    } *method = (void *)class_getInstanceMethod(cls, selector);
    method->imp = imp;
    gcc_update_tables(cls);
}
#define SENDLAB_REPLACE_METHOD gcc_replace_method

SENDLAB_ADAPTER(.name = "gcc", .summary = "GCC's libobjc: a sparse array for each class",
                .library = "libobjc.so", .mark = "__objc_init_class",
                .root_metaclass_is_apart = true);
