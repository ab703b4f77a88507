/* Instance variables. A class's list is fixed once it is registered, so reading takes no lock. */
#include "runtime/abi/abi.h"
#include "runtime/base/fatal.h"
#include "runtime/class/class.h"

#include <string.h>

static size_t own_count(Class cls)
{
    return cls && cls->ivars ? (size_t)cls->ivars->count : 0;
}

static Ivar find_own(Class cls, const char *name)
{
    for (size_t i = 0; i < own_count(cls); i++) {
        Ivar ivar = &cls->ivars->ivars[i];
        /* A bit-field that only pads has no name. */
        if (ivar->name && strcmp(ivar->name, name) == 0)
            return ivar;
    }
    return NULL;
}

Ivar class_getInstanceVariable(Class cls, const char *name)
{
    const uint32_t ticket = reader_enter();
    Ivar ivar = NULL;
    for (; cls && name && !ivar; cls = class_getSuperclass(cls))
        ivar = find_own(cls, name);
    reader_leave(ticket);
    return ivar;
}

Ivar class_getClassVariable(Class cls, const char *name)
{
    return cls ? class_getInstanceVariable(cls->isa, name) : NULL;
}

Ivar *class_copyIvarList(Class cls, unsigned int *count)
{
    const size_t total = own_count(cls);
    Ivar *copy = list_for_caller(total, sizeof(Ivar), count);
    for (size_t i = 0; i < total; i++)
        copy[i] = &cls->ivars->ivars[i];
    return copy;
}

static bool append_ivar(Class cls, const char *name, size_t size, size_t alignment,
                        const char *type)
{
    const size_t offset = ((size_t)cls->instance_size + alignment - 1) & ~(alignment - 1);
    if (offset > INT32_MAX || size > INT32_MAX - offset)
        return false;
    const size_t count = own_count(cls);
    /* The list has room for a power of two. */
    if ((count & (count - 1)) == 0) {
        struct objc_ivar_list *const old = cls->ivars;
        cls->ivars = memory_allocate(
            sizeof *old + (count ? 2 * count : 1) * sizeof(struct objc_ivar), BOOKKEEPING);
        if (old)
            memcpy(cls->ivars->ivars, old->ivars, count * sizeof(struct objc_ivar));
        sendlab_retire_unread(old);
    }
    cls->ivars->ivars[count] =
        (struct objc_ivar){memory_copy_string(name), memory_copy_string(type), (int32_t)offset};
    cls->ivars->count = (int32_t)count + 1;
    cls->instance_size = (int64_t)(offset + size);
    return true;
}

BOOL class_addIvar(Class cls, const char *name, size_t size, unsigned char log2_alignment,
                   const char *type)
{
    if (!cls || !name || !*name || !type || size == 0 || log2_alignment > 30 ||
        !class_has(cls, CLASS_MADE_AT_RUN_TIME) || class_has(cls, CLASS_IS_META) ||
        class_getInstanceVariable(cls, name))
        return NO;
    runtime_lock();
    const bool added = !class_has(cls, CLASS_REGISTERED) &&
                       append_ivar(cls, name, size, (size_t)1 << log2_alignment, type);
    runtime_unlock();
    return added;
}

void ivars_dispose(Class cls)
{
    for (size_t i = 0; i < own_count(cls); i++) {
        sendlab_retire_unread((void *)cls->ivars->ivars[i].name);
        sendlab_retire_unread((void *)cls->ivars->ivars[i].type);
    }
    sendlab_retire_unread(cls->ivars);
}

const char *ivar_getName(Ivar ivar)
{
    return ivar ? ivar->name : NULL;
}

const char *ivar_getTypeEncoding(Ivar ivar)
{
    return ivar ? ivar->type : NULL;
}

ptrdiff_t ivar_getOffset(Ivar ivar)
{
    return ivar ? ivar->offset : 0;
}

id object_getIvar(id object, Ivar ivar)
{
    id value = nil;
    if (object && ivar)
        memcpy(&value, (char *)object + ivar->offset, sizeof(id));
    return value;
}

void object_setIvar(id object, Ivar ivar, id value)
{
    if (object && ivar)
        memcpy((char *)object + ivar->offset, &value, sizeof(id));
}

Ivar object_getInstanceVariable(id object, const char *name, void **value)
{
    Ivar ivar = class_getInstanceVariable(object_getClass(object), name);
    if (ivar && value)
        *value = object_getIvar(object, ivar);
    return ivar;
}

Ivar object_setInstanceVariable(id object, const char *name, void *value)
{
    Ivar ivar = class_getInstanceVariable(object_getClass(object), name);
    object_setIvar(object, ivar, value);
    return ivar;
}

void *object_getIndexedIvars(id object)
{
    return object ? (char *)object + class_getInstanceSize(object_getClass(object)) : NULL;
}

id object_copy(id object, size_t extra_bytes)
{
    Class cls = object_getClass(object);
    id copy = cls && !class_isMetaClass(cls) ? class_createInstance(cls, extra_bytes) : nil;
    if (copy)
        memcpy(copy, object, class_getInstanceSize(cls) + extra_bytes);
    return copy;
}
