/* Adopting compiled classes, and making and disposing of others at run time. */
#include "runtime/class/failures.h"
#include "runtime/class/life.h"
#include "runtime/class/method.h"

#include <string.h>

enum { MOST_EXTRA_BYTES = 1 << 30 };

void class_adopt(Class cls, Class superclass)
{
    /* Compilers use further bits for other runtimes. */
    cls->info = CLASS_IS_CLASS | CLASS_REGISTERED;
    cls->isa->info = CLASS_IS_META | CLASS_REGISTERED;
    class_link_pair(cls, superclass);
    method_lists_adopt(cls);
    method_lists_adopt(cls->isa);
    class_table_add(cls);
}

/* One block: the class, its metaclass, each with its extra bytes, and then the name. */
static Class allocate_pair(Class superclass, const char *name, size_t extra_bytes)
{
    const size_t stride = (sizeof(struct objc_class) + extra_bytes + 15) & ~(size_t)15;
    const size_t name_bytes = strlen(name) + 1;
    char *const block = memory_allocate(2 * stride + name_bytes, BOOKKEEPING);
    Class cls = (Class)block;
    Class meta = (Class)(block + stride);

    cls->isa = meta;
    cls->name = meta->name = memcpy(block + 2 * stride, name, name_bytes);
    cls->info = CLASS_IS_CLASS | CLASS_MADE_AT_RUN_TIME;
    meta->info = CLASS_IS_META | CLASS_MADE_AT_RUN_TIME;
    cls->instance_size = superclass ? superclass->instance_size : (int64_t)sizeof(Class);
    meta->instance_size = sizeof(struct objc_class);
    return cls;
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extra_bytes)
{
    if (!name || extra_bytes > MOST_EXTRA_BYTES || class_isMetaClass(superclass) ||
        (superclass && !class_has(superclass, CLASS_REGISTERED)))
        return Nil;
    runtime_lock();
    Class cls = class_table_find(name) ? Nil : allocate_pair(superclass, name, extra_bytes);
    if (cls) {
        class_link_pair(cls, superclass);
        class_table_add(cls);
    }
    runtime_unlock();
    return cls;
}

void objc_registerClassPair(Class cls)
{
    if (!cls || class_isMetaClass(cls))
        return;
    runtime_lock();
    class_set(cls->isa, CLASS_REGISTERED);
    class_set(cls, CLASS_REGISTERED);
    runtime_unlock();
}

void class_dispose(Class cls)
{
    /* The metaclass tells, since a root class always has its own metaclass as a child. */
    if (cls->isa->state->first_child)
        return;
    class_table_remove(cls);
    if (cls->state->initializer) {
        class_set(cls, CLASS_DOOMED);
        return;
    }
    invalidate_for_disposal(cls);
    failures_discard(cls);
    failures_discard(cls->isa);
    method_lists_dispose(cls);
    method_lists_dispose(cls->isa);
    ivars_dispose(cls);
    protocol_lists_dispose(cls);
    class_unlink_pair(cls);
    class_release(cls);
}

void objc_disposeClassPair(Class cls)
{
    if (!cls || class_isMetaClass(cls) || !class_has(cls, CLASS_MADE_AT_RUN_TIME))
        return;
    runtime_lock();
    class_dispose(cls);
    runtime_unlock();
    reclaim_classes();
}
