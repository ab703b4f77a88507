/* The API of ObjFW's runtime, and two places where it needs help to mean what the others mean. */
#ifndef SENDLAB_BENCH_PEERS_OBJFW_H
#define SENDLAB_BENCH_PEERS_OBJFW_H

/* `make lint` checks this file against our own headers, since ObjFW's may be absent. */
#ifdef BENCH_PEER_HEADER
#include <ObjFWRT/ObjFWRT.h>
#else
#include "bench/peers/objc_api.h"
#endif
#include <stdbool.h>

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

/* Gives a pair that is linked as a compiled one would be. */
Class objfw_allocate_class_pair(Class superclass, const char *name, size_t extra_bytes);
#define objc_allocateClassPair(...) objfw_allocate_class_pair(__VA_ARGS__)

/* ObjFW answers no for every selector until a class has had its first message. */
static inline bool objfw_responds(Class cls, SEL selector)
{
    const bool initialized = ((const struct objfw_class *)cls)->info & OBJFW_INITIALIZED;
    if (__builtin_expect(initialized, true))
        return class_respondsToSelector(cls, selector);
    return class_getInstanceMethod(cls, selector) != NULL;
}
#define class_respondsToSelector objfw_responds

#endif
