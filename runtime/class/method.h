/* Method lists, for the rest of the front end. All of this needs the lock. */
#pragma once

#include "runtime/class/class.h"

/* What searching keeps outside any class. */
extern const size_t method_static_bytes;

/* Turns the names in a compiled list into keys, registering each name with its types. */
void method_list_adopt(struct objc_method_list *list);

/* Puts a list of keyed methods ahead of the class's others, as a category does, and tells nobody.
 */
void method_list_attach(Class cls, struct objc_method_list *list);

/* Takes in the lists that a compiler gave a class. */
void method_lists_adopt(Class cls);

static inline uint64_t method_filter_bit(uintptr_t key)
{
    return UINT64_C(1) << (key * UINT64_C(0x9e3779b97f4a7c15) >> 58);
}

/* Safe without the lock: a list grows only at its end, count last, and a chain only at its head. */
static inline Method method_scan(Class cls, uintptr_t key)
{
    for (struct objc_method_list *list = SENDLAB_LOAD(cls->methods); list; list = list->next)
        for (Method method = list->methods, end = method + SENDLAB_LOAD(list->count); method < end;
             method++)
            if (method->key == key)
                return method;
    return NULL;
}

Method method_search_own(Class cls, uintptr_t key);

/* The class's own method for `key`, or NULL. Most classes on the way up have none, and the filter
 * says so without reading their lists. */
static inline Method method_find_own(Class cls, uintptr_t key)
{
    return cls->state->method_filter & method_filter_bit(key) ? method_search_own(cls, key) : NULL;
}

/* The method that the class has or inherits, or NULL. Sets `*owner` to the class that has it. */
Method method_find(Class cls, uintptr_t key, Class *owner);

/* Adds a method that the class itself lacks, and tells nobody. */
void method_append(Class cls, uintptr_t key, IMP imp, const char *types);

/* An empty list, to be attached. */
struct objc_method_list *method_list_allocate(size_t capacity);

/* Call before giving a Method to a user: changing its IMP later must find its class. */
Method method_hand_out(Class owner, Method method);
Class method_owner(Method method);

/* Retires the lists of a class that is being disposed of. */
void method_lists_dispose(Class cls);
