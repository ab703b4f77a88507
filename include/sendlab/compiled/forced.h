/* `sendlab cc` puts this ahead of every file. It includes nothing, since a program may choose its
 * own features of the C library, and a Foundation has its own headers under <objc/>. */
#if defined(__OBJC__) && !defined(SENDLAB_COMPILED_FORCED_H)
#define SENDLAB_COMPILED_FORCED_H
#pragma GCC system_header

#define SENDLAB_NO_ASSOCIATIONS _Pragma("GCC error \"sendlab does not support associated objects\"")
#define objc_getAssociatedObject SENDLAB_NO_ASSOCIATIONS objc_getAssociatedObject
#define objc_setAssociatedObject SENDLAB_NO_ASSOCIATIONS objc_setAssociatedObject
#define objc_removeAssociatedObjects SENDLAB_NO_ASSOCIATIONS objc_removeAssociatedObjects

#ifndef __cplusplus
typedef id (*sendlab_compiled_imp)(id, SEL, ...);
/* Code that calls this undeclared relies on a declaration that only gcc has built in. */
sendlab_compiled_imp objc_msg_lookup(id, SEL);
#endif

#if defined(SENDLAB_PROBES) && defined(__cplusplus)
#error "sendlab's probes are C, so compile Objective-C++ with --path lookup"
#elif defined(SENDLAB_PROBES) && !defined(__clang__) && __STDC_VERSION__ < 199901L
#error "sendlab's probes need -std=gnu99 or later"
#elif defined(SENDLAB_PROBES)
#include SENDLAB_PROBES

/* Compilers use these for the calls that they generate. The library's keep their addresses. */
#define SENDLAB_IN_PLACE extern __inline__ __attribute__((always_inline, gnu_inline, artificial))

SENDLAB_IN_PLACE sendlab_compiled_imp objc_msg_lookup(id receiver, SEL selector)
{
    return (sendlab_compiled_imp)sendlab_compiled_lookup(receiver, selector);
}

struct objc_super;

SENDLAB_IN_PLACE sendlab_compiled_imp objc_msg_lookup_super(struct objc_super *from, SEL selector)
{
    return (sendlab_compiled_imp)sendlab_compiled_lookup_super(from, selector);
}

SENDLAB_IN_PLACE unsigned char class_isMetaClass(Class cls)
{
    return sendlab_compiled_is_meta(cls);
}

SENDLAB_IN_PLACE Class class_getSuperclass(Class cls)
{
    return (Class)sendlab_compiled_superclass(cls);
}

SENDLAB_IN_PLACE Class object_setClass(id object, Class cls)
{
    return (Class)sendlab_compiled_set_class(object, cls);
}

#ifdef __clang__
SENDLAB_IN_PLACE Class objc_lookup_class(const char *name)
{
    return (Class)sendlab_compiled_class(name, 0);
}
#else
SENDLAB_IN_PLACE id objc_get_class(const char *name)
{
    return (id)sendlab_compiled_class(name, 1);
}
#endif

/* No header declares these two, so a program may have, with either type of result. */
#pragma redefine_extname sendlab_compiled_get_class objc_get_class
#pragma redefine_extname sendlab_compiled_lookup_class objc_lookup_class
#define objc_get_class sendlab_compiled_get_class
#define objc_lookup_class sendlab_compiled_lookup_class

#endif
#endif
