/* The class tree. A metaclass is a node like any other, and the root metaclass is a child of the
 * root class, so one walk reaches everything that inherits from a class. */
#include "runtime/class/class.h"

uint64_t hierarchy_shape;

static void link_under(Class cls, Class parent)
{
    struct sendlab_class_state *const state = cls->state;
    SENDLAB_STORE(cls->superclass, parent);
    state->previous_sibling = Nil;
    state->next_sibling = parent ? parent->state->first_child : Nil;
    if (state->next_sibling)
        state->next_sibling->state->previous_sibling = cls;
    if (parent)
        parent->state->first_child = cls;
}

static void unlink_from_parent(Class cls)
{
    const struct sendlab_class_state *const state = cls->state;
    if (state->next_sibling)
        state->next_sibling->state->previous_sibling = state->previous_sibling;
    if (state->previous_sibling)
        state->previous_sibling->state->next_sibling = state->next_sibling;
    else if (cls->superclass)
        cls->superclass->state->first_child = state->next_sibling;
}

void class_link_pair(Class cls, Class superclass)
{
    Class meta = cls->isa;
    cls->state = memory_allocate(2 * sizeof *cls->state, BOOKKEEPING);
    meta->state = cls->state + 1;
    cls->state->instance_side = meta->state->instance_side = cls;
    cls->state->key = (uintptr_t)cls;
    meta->state->key = (uintptr_t)meta;
    cls->state->holds = 1;
    meta->isa = superclass ? superclass->isa->isa : meta;
    link_under(cls, superclass);
    link_under(meta, superclass ? superclass->isa : cls);
    backend_attach(cls);
    backend_attach(meta);
}

void class_unlink_pair(Class cls)
{
    Class meta = cls->isa;
    backend_detach(meta);
    backend_detach(cls);
    unlink_from_parent(meta);
    unlink_from_parent(cls);
}

void class_relink(Class cls, Class parent)
{
    unlink_from_parent(cls);
    link_under(cls, parent);
    class_note_reshaping();
    if (class_has(cls, CLASS_IN_USE))
        class_mark_in_use(parent);
}

void class_mark_in_use(Class cls)
{
    for (; cls && !class_has(cls, CLASS_IN_USE); cls = cls->superclass)
        class_set(cls, CLASS_IN_USE);
}

bool class_inherits(Class cls, Class ancestor)
{
    while (cls && cls != ancestor)
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

Class class_walk_next(Class top, Class cls, bool into_children)
{
    if (into_children && cls->state->first_child)
        return cls->state->first_child;
    for (; cls != top; cls = cls->superclass)
        if (cls->state->next_sibling)
            return cls->state->next_sibling;
    return Nil;
}

void **sendlab_class_data(Class cls)
{
    return &cls->state->backend_data;
}

Class class_getSuperclass(Class cls)
{
    /* Until a compiled class is linked, the word holds a name. */
    return cls && cls->state ? SENDLAB_LOAD(cls->superclass) : Nil;
}

const char *class_getName(Class cls)
{
    return cls ? cls->name : "nil";
}

BOOL class_isMetaClass(Class cls)
{
    return cls && class_has(cls, CLASS_IS_META);
}

size_t class_getInstanceSize(Class cls)
{
    return cls ? (size_t)cls->instance_size : 0;
}

int class_getVersion(Class cls)
{
    return cls ? (int)SENDLAB_LOAD(cls->version) : 0;
}

void class_setVersion(Class cls, int version)
{
    if (cls)
        SENDLAB_STORE(cls->version, version);
}
