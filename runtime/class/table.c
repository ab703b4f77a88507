/* The table of classes, and the functions that find one by name. */
#include "runtime/class/class.h"

#include "runtime/base/fatal.h"
#include "runtime/base/map.h"

static struct sendlab_map *classes;
static objc_get_unknown_class_handler unknown_class_handler;

Class class_table_find(const char *name)
{
    return map_get_named(SENDLAB_LOAD(classes), name, offsetof(struct objc_class, name));
}

void class_table_add(Class cls)
{
    if (!class_table_find(cls->name))
        sendlab_retire_unread(map_add_named(&classes, cls->name, cls));
}

void class_table_remove(Class cls)
{
    map_remove_named(classes, cls->name, cls);
}

Class objc_lookUpClass(const char *name)
{
    if (!name)
        return Nil;
    const uint32_t ticket = reader_enter();
    Class cls = class_table_find(name);
    const bool is_registered = cls && class_has(cls, CLASS_REGISTERED);
    reader_leave(ticket);
    return is_registered ? cls : builtin_class_named(name);
}

objc_get_unknown_class_handler objc_setGetUnknownClassHandler(objc_get_unknown_class_handler next)
{
    return __atomic_exchange_n(&unknown_class_handler, next, __ATOMIC_ACQ_REL);
}

Class objc_getClass(const char *name)
{
    Class cls = objc_lookUpClass(name);
    if (cls || !name)
        return cls;
    const objc_get_unknown_class_handler handler = SENDLAB_LOAD(unknown_class_handler);
    return handler ? handler(name) : Nil;
}

Class objc_getMetaClass(const char *name)
{
    return object_getClass((id)objc_getClass(name));
}

Class objc_getRequiredClass(const char *name)
{
    Class cls = objc_getClass(name);
    if (!cls)
        runtime_fatal("sendlab: there is no class named '%s'", name ? name : "");
    return cls;
}

int objc_getClassList(Class *buffer, int capacity)
{
    int count = 0;
    runtime_lock();
    MAP_FOR_EACH (slot, classes) {
        if (!class_has(slot->value, CLASS_REGISTERED))
            continue;
        if (buffer && count >= capacity)
            break;
        if (buffer)
            buffer[count] = slot->value;
        count++;
    }
    runtime_unlock();
    return count;
}
