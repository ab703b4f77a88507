/* The adapter for GCC's libobjc, which leaves forwarding to a Foundation. */
#include "bench/peers/objc_api.h"
#include "bench/workloads/module.h"

const struct adapter adapter = {
    .features = FEATURE_RESOLVER,
    .landmark = (void (*)(void))objc_msg_lookup,
};

/* What the loader calls for each compiled class. */
void gcc_load_class(Class cls) __asm__("__objc_init_class");

enum { INFO_WORD = 4, INFO_IN_CONSTRUCTION = 0x10 };

/* objc_registerClassPair visits every class each time, which takes a minute for 20,000. This leaves
 * the class as the loader would, and the first send then links them all in one visit. */
void gcc_register_class_lazily(Class cls)
{
    ((unsigned long *)cls)[INFO_WORD] &= ~(unsigned long)INFO_IN_CONSTRUCTION;
    ((unsigned long *)object_getClass((id)cls))[INFO_WORD] &= ~(unsigned long)INFO_IN_CONSTRUCTION;
    gcc_load_class(cls);
}
