/* Instances. */
#include "runtime/class/class.h"

#include <stdlib.h>

id class_createInstance(Class cls, size_t extra_bytes)
{
    size_t size = 0;
    if (!cls || __builtin_add_overflow(class_getInstanceSize(cls), extra_bytes, &size))
        return nil;
    id object = calloc(1, size < sizeof *object ? sizeof *object : size);
    if (object)
        object->class_pointer = cls;
    return object;
}

id object_dispose(id object)
{
    free(object);
    return nil;
}

Class object_setClass(id object, Class cls)
{
    if (!object)
        return Nil;
    /* Not an atomic exchange: Foundation calls this for every object that it frees. */
    Class old = object_getClass(object);
    SENDLAB_STORE(object->class_pointer, cls);
    return old;
}

const char *object_getClassName(id object)
{
    return object ? object_getClass(object)->name : "Nil";
}

bool object_is_kind_of(id object, Class wanted)
{
    const uint32_t ticket = reader_enter();
    const bool is_kind = class_inherits(object_getClass(object), wanted);
    reader_leave(ticket);
    return is_kind;
}
