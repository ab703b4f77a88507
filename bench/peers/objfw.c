/* The adapter for ObjFW's runtime, which needs help in two places to mean what the others mean. */
#include <sendlab/adapter.h>

/* How a class starts in the ABI that compilers emit. */
struct objfw_class {
    Class isa;
    Class superclass;
    const char *name;
    unsigned long version;
    unsigned long info;
    long instance_size;
};

enum { OBJFW_METACLASS = 0x2, OBJFW_INITIALIZED = 0x800 };

/* ObjFW 1.5 does not mark a new metaclass as one, and leaves a new root with no room for its
 * instances' class, and with a metaclass that does not inherit from it. */
static inline Class objfw_allocate_class_pair(Class superclass, const char *name,
                                              size_t extra_bytes)
{
    Class made = objc_allocateClassPair(superclass, name, extra_bytes);
    struct objfw_class *cls = (void *)made;
    struct objfw_class *metaclass = (void *)cls->isa;
    metaclass->info = OBJFW_METACLASS;
    if (!superclass) {
        cls->instance_size += (long)sizeof(Class);
        metaclass->isa = cls->isa;
        metaclass->superclass = made;
    }
    return made;
}
#define objc_allocateClassPair objfw_allocate_class_pair

/* ObjFW answers no for every selector until a class has had its first message. */
static inline bool objfw_responds(Class cls, SEL selector)
{
    const bool initialized = ((const struct objfw_class *)cls)->info & OBJFW_INITIALIZED;
    if (__builtin_expect(initialized, true))
        return class_respondsToSelector(cls, selector);
    return class_getInstanceMethod(cls, selector) != NULL;
}
#define class_respondsToSelector objfw_responds

SENDLAB_ADAPTER(.name = "objfw", .summary = "ObjFW's runtime: a two-level table for each class",
                .library = "libobjfwrt.so", .mark = "objc_setForwardHandler",
                .variable = "OBJFW_PREFIX");
