/* Makes the built-in classes when one is first wanted. */
#include "runtime/forward/builtin.h"

#include "runtime/base/fatal.h"
#include "runtime/base/hooks.h"
#include "runtime/base/lock.h"

#include <objc/runtime.h>
#include <sendlab/forwarding.h>
#include <string.h>

/* Compiled code refers to one of these for each class that it uses. */
#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the ABI's names.
const char __objc_class_name_SendlabObject = 0;
const char __objc_class_name_SendlabSignature = 0;
const char __objc_class_name_SendlabInvocation = 0;
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#pragma GCC visibility pop

static const char names[BUILTIN_COUNT][sizeof "SendlabInvocation"] = {
    [BUILTIN_ROOT] = "SendlabObject",
    [BUILTIN_SIGNATURE] = "SendlabSignature",
    [BUILTIN_INVOCATION] = "SendlabInvocation",
};

static Class classes[BUILTIN_COUNT];

void builtin_add_method(Class cls, const char *name, const char *types, IMP body)
{
    Class owner = name[0] == '+' ? object_getClass((id)cls) : cls;
    class_addMethod(owner, sel_registerName(name + 1), body, types);
}

static void make_class(enum builtin which, void (*add_methods)(Class cls))
{
    Class cls = objc_allocateClassPair(classes[BUILTIN_ROOT], names[which], 0);
    if (!cls)
        runtime_fatal("the class name %s is the runtime's, but the program took it", names[which]);
    add_methods(cls);
    objc_registerClassPair(cls);
    __atomic_store_n(&classes[which], cls, __ATOMIC_RELEASE);
}

/* A module may name one of them while it is being loaded. */
static void make_classes(void)
{
    const bool entered = lock_enter(&loading_mutex);
    if (!classes[BUILTIN_ROOT]) {
        make_class(BUILTIN_ROOT, add_root_methods);
        make_class(BUILTIN_SIGNATURE, add_signature_methods);
        make_class(BUILTIN_INVOCATION, add_invocation_methods);
    }
    lock_leave(&loading_mutex, entered);
}

Class builtin_class(enum builtin which)
{
    if (!__atomic_load_n(&classes[BUILTIN_COUNT - 1], __ATOMIC_ACQUIRE))
        make_classes();
    return classes[which];
}

Class builtin_class_named(const char *name)
{
    for (enum builtin which = 0; which < BUILTIN_COUNT; which++)
        if (strcmp(name, names[which]) == 0)
            return builtin_class(which);
    return Nil;
}

void builtin_require(id object, enum builtin which)
{
    if (object_getClass(object) != builtin_class(which))
        runtime_fatal("expected a %s, but got %s%s", names[which], object ? "an object of " : "nil",
                      object ? object_getClassName(object) : "");
}

Class sendlab_root_class(void)
{
    return builtin_class(BUILTIN_ROOT);
}
