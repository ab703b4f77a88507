/* Protocols, and the classes that adopt them. A protocol never changes once loaded, and a class's
 * chain of lists only gains a new head, so questions about conformance take no lock. */
#include "runtime/abi/abi.h"
#include "runtime/base/fatal.h"
#include "runtime/selector/selector.h"

#include <stdlib.h>
#include <string.h>

/* The first protocol loaded under each name. None is ever removed. */
static struct sendlab_map *protocols_by_name;

static Protocol *protocol_named(const char *name)
{
    return map_get_named(protocols_by_name, name, offsetof(struct objc_protocol, name));
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(((const struct objc_protocol *)first)->name,
                  ((const struct objc_protocol *)second)->name);
}

/* NULL for anything that is not a protocol. */
static struct objc_protocol *record_of(Protocol *protocol)
{
    return object_getClass(protocol) == &protocol_class ? (struct objc_protocol *)protocol : NULL;
}

static void descriptions_adopt(struct description_list *list)
{
    for (int32_t i = 0; list && i < list->count; i++) {
        struct objc_method_description *method = &list->methods[i];
        method->name = selector_adopt((const char *)method->name, method->types);
    }
}

void protocol_adopt(struct objc_protocol *protocol)
{
    if (protocol->isa == &protocol_class)
        return;
    protocol->isa = &protocol_class;
    descriptions_adopt(protocol->instance_methods);
    descriptions_adopt(protocol->class_methods);
    protocol_list_adopt(protocol->protocols);

    if (!protocol_named(protocol->name))
        sendlab_retire_unread(map_add_named(&protocols_by_name, protocol->name, protocol));
}

void protocol_list_adopt(const struct objc_protocol_list *list)
{
    for (size_t i = 0; list && i < list->count; i++)
        protocol_adopt(list->protocols[i]);
}

void protocol_attach(Class cls, struct objc_protocol *protocol)
{
    struct objc_protocol_list *list = checked_calloc(1, sizeof *list + sizeof(Protocol *));
    list->next = cls->protocols;
    list->count = 1;
    list->protocols[0] = protocol;
    SENDLAB_STORE(cls->protocols, list);
}

void protocol_lists_dispose(Class cls)
{
    for (struct objc_protocol_list *list = cls->protocols, *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static bool list_conforms(const struct objc_protocol_list *list, const struct objc_protocol *wanted)
{
    for (; list; list = list->next)
        for (size_t i = 0; i < list->count; i++)
            if (compare_names(list->protocols[i], wanted) == 0 ||
                list_conforms(list->protocols[i]->protocols, wanted))
                return true;
    return false;
}

static Protocol **copy_lists(const struct objc_protocol_list *first, unsigned int *count)
{
    size_t total = 0;
    for (const struct objc_protocol_list *list = first; list; list = list->next)
        total += list->count;
    Protocol **copy = list_for_caller(total, sizeof(Protocol *), count);
    Protocol **next = copy;
    for (const struct objc_protocol_list *list = first; list; list = list->next)
        for (size_t i = 0; i < list->count; i++)
            *next++ = (Protocol *)list->protocols[i];
    return copy;
}

Protocol *objc_getProtocol(const char *name)
{
    if (!name)
        return NULL;
    runtime_lock();
    Protocol *found = protocol_named(name);
    runtime_unlock();
    return found;
}

Protocol **objc_copyProtocolList(unsigned int *count)
{
    runtime_lock();
    const size_t total = protocols_by_name ? protocols_by_name->keys : 0;
    Protocol **copy = list_for_caller(total, sizeof(Protocol *), count);
    Protocol **next = copy;
    MAP_FOR_EACH (slot, protocols_by_name)
        *next++ = slot->value;
    runtime_unlock();
    return copy;
}

const char *protocol_getName(Protocol *protocol)
{
    return record_of(protocol) ? record_of(protocol)->name : NULL;
}

BOOL protocol_isEqual(Protocol *first, Protocol *second)
{
    return first == second ||
           (record_of(first) && record_of(second) && compare_names(first, second) == 0);
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other)
{
    return record_of(protocol) && record_of(other) &&
           (compare_names(protocol, other) == 0 ||
            list_conforms(record_of(protocol)->protocols, record_of(other)));
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned int *count)
{
    return copy_lists(record_of(protocol) ? record_of(protocol)->protocols : NULL, count);
}

static const struct description_list *descriptions_of(Protocol *protocol, BOOL required,
                                                      BOOL instance)
{
    const struct objc_protocol *record = record_of(protocol);
    if (!record || !required)
        return NULL;
    return instance ? record->instance_methods : record->class_methods;
}

struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL selector,
                                                             BOOL required, BOOL instance)
{
    const struct description_list *list = descriptions_of(protocol, required, instance);
    for (int32_t i = 0; list && i < list->count; i++)
        if (sel_isEqual(list->methods[i].name, selector))
            return list->methods[i];
    return (struct objc_method_description){NULL, NULL};
}

struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                   BOOL required, BOOL instance,
                                                                   unsigned int *count)
{
    const struct description_list *list = descriptions_of(protocol, required, instance);
    const size_t total = list ? (size_t)list->count : 0;
    struct objc_method_description *copy = list_for_caller(total, sizeof *copy, count);
    for (size_t i = 0; i < total; i++)
        copy[i] = list->methods[i];
    return copy;
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol)
{
    return cls && record_of(protocol) &&
           list_conforms(SENDLAB_LOAD(cls->protocols), record_of(protocol));
}

BOOL class_addProtocol(Class cls, Protocol *protocol)
{
    if (!cls || !record_of(protocol))
        return NO;
    runtime_lock();
    const bool is_new = !class_conformsToProtocol(cls, protocol);
    if (is_new)
        protocol_attach(cls, record_of(protocol));
    runtime_unlock();
    return is_new;
}

Protocol **class_copyProtocolList(Class cls, unsigned int *count)
{
    return copy_lists(cls ? SENDLAB_LOAD(cls->protocols) : NULL, count);
}
