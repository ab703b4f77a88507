/* The adapter for ObjFW's runtime, which leaves forwarding to its framework. */
#include "bench/peers/objfw.h"
#include "bench/workloads/module.h"

const struct adapter adapter = {
    .features = FEATURE_RESOLVER,
    .landmark = (void (*)(void))objc_msg_lookup,
};

/* ObjFW 1.5 does not mark a new metaclass as one, and leaves a new root with no room for its
 * instances' class, and with a metaclass that does not inherit from it. */
Class objfw_allocate_class_pair(Class superclass, const char *name, size_t extra_bytes)
{
    Class made = (objc_allocateClassPair)(superclass, name, extra_bytes);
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
