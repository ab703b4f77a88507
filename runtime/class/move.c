/* Giving a class another superclass. */
#include "runtime/class/life.h"

static bool may_move(Class cls, Class superclass)
{
    return cls->superclass && !class_isMetaClass(cls) && !class_isMetaClass(superclass) &&
           class_has(superclass, CLASS_REGISTERED) && !class_inherits(superclass, cls);
}

static void move_under(Class cls, Class parent)
{
    class_relink(cls, parent);
    invalidate_ancestry(cls);
}

Class class_setSuperclass(Class cls, Class superclass)
{
    if (!cls || !superclass)
        return Nil;
    runtime_lock();
    Class old = may_move(cls, superclass) ? cls->superclass : Nil;
    if (old) {
        Class meta = cls->isa;
        class_note_move(cls);
        move_under(cls, superclass);
        move_under(meta, superclass->isa);
        /* The new parent may have another root. */
        Class root_meta = superclass->isa->isa;
        if (meta->isa != root_meta)
            for (Class moved = meta; moved; moved = class_walk_next(meta, moved, true))
                SENDLAB_STORE(moved->isa, root_meta);
        initialize_note_move(cls);
    }
    runtime_unlock();
    return old;
}
