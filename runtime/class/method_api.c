/* Adding, changing and listing methods. */
#include "runtime/base/fatal.h"
#include "runtime/class/method.h"
#include "runtime/selector/selector.h"

#include <objc/metadata.h>
#include <sendlab/category.h>

static void add_method(Class cls, SEL selector, IMP imp, const char *types)
{
    method_append(cls, selector->key, imp, types);
    invalidate_methods(cls, selector->key);
}

static IMP replaced;

IMP sendlab_replaced_imp(void)
{
    return replaced;
}

static IMP change_method(Class owner, Method method, IMP imp)
{
    const IMP old = replaced = method->imp;
    SENDLAB_STORE(method->imp, imp);
    invalidate_methods(owner, method->key);
    replaced = NULL;
    return old;
}

BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char *types)
{
    if (!cls || !selector || !imp)
        return NO;
    runtime_lock();
    const bool is_new = !method_find_own(cls, selector->key);
    if (is_new)
        add_method(cls, selector, imp, types);
    runtime_unlock();
    return is_new;
}

IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types)
{
    if (!cls || !selector || !imp)
        return NULL;
    runtime_lock();
    Method method = method_find_own(cls, selector->key);
    const IMP old = method ? change_method(cls, method, imp) : NULL;
    if (!method)
        add_method(cls, selector, imp, types);
    runtime_unlock();
    return old;
}

IMP method_setImplementation(Method method, IMP imp)
{
    if (!method || !imp)
        return NULL;
    runtime_lock();
    const IMP old = change_method(method_owner(method), method, imp);
    runtime_unlock();
    return old;
}

void method_exchangeImplementations(Method first, Method second)
{
    if (!first || !second)
        return;
    runtime_lock();
    const IMP old = change_method(method_owner(first), first, second->imp);
    change_method(method_owner(second), second, old);
    runtime_unlock();
}

void sendlab_attach_category(Class cls, const struct sendlab_method *methods, size_t count)
{
    if (!cls || !methods || count == 0)
        return;
    if (count > INT32_MAX)
        runtime_fatal("sendlab: a category holds at most %d methods", INT32_MAX);
    runtime_lock();
    struct objc_method_list *const list = method_list_allocate(count);
    for (size_t i = 0; i < count; i++) {
        if (!methods[i].selector || !methods[i].imp)
            continue;
        const uintptr_t key = methods[i].selector->key;
        list->methods[list->count++] = (struct objc_method){
            key, selector_lasting_types(key, methods[i].types), methods[i].imp};
    }
    method_list_attach(cls, list);
    invalidate_methods(cls, SENDLAB_ALL_KEYS);
    runtime_unlock();
}

Method *class_copyMethodList(Class cls, unsigned int *count)
{
    runtime_lock();
    Method *const methods =
        list_for_caller(cls ? cls->state->method_count : 0, sizeof(Method), count);
    Method *next = methods;
    for (struct objc_method_list *list = cls && methods ? cls->methods : NULL; list;
         list = list->next)
        for (int32_t i = 0; i < list->count; i++)
            *next++ = method_hand_out(cls, &list->methods[i]);
    runtime_unlock();
    return methods;
}

/* A Method holds a key where a description holds a selector, so descriptions are kept apart. */
struct objc_method_description *method_getDescription(Method method)
{
    static struct sendlab_map *by_selector;
    if (!method)
        return NULL;
    runtime_lock();
    SEL selector = selector_with_types(method->key, method->types);
    struct objc_method_description *description = map_get(by_selector, (uintptr_t)selector);
    if (!description) {
        description = pool_take(sizeof *description);
        *description = (struct objc_method_description){selector, (char *)selector->types};
        sendlab_retire_unread(map_set(&by_selector, (uintptr_t)selector, description, BOOKKEEPING));
    }
    runtime_unlock();
    return description;
}

SEL method_getName(Method method)
{
    if (!method)
        return NULL;
    runtime_lock();
    SEL selector = selector_with_types(method->key, method->types);
    runtime_unlock();
    return selector;
}

const char *method_getTypeEncoding(Method method)
{
    return method ? method->types : NULL;
}

IMP method_getImplementation(Method method)
{
    return method ? SENDLAB_LOAD(method->imp) : NULL;
}
