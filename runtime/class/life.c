/* Holding, releasing and uncaching classes. */
#include "runtime/class/life.h"

enum { MOST_OVERDRAFT_BYTES = 1024 * 1024, MOST_OVERDRAFT_BLOCKS = 16 };

bool class_start_caching(Class cls)
{
    if (!class_has(cls, CLASS_INITIALIZED) || class_has(cls, CLASS_UNCACHED))
        return false;
    if (backend_reach == SENDLAB_ANCESTORS)
        for (Class ancestor = cls->superclass; ancestor; ancestor = ancestor->superclass)
            if (class_has(ancestor, CLASS_UNCACHED))
                return false;
    class_mark_in_use(cls);
    class_set(cls, CLASS_CACHED);
    return true;
}

/* So that class_start_caching decides again. */
static void reconsider_tree(Class top)
{
    for (Class cls = top; cls; cls = class_walk_next(top, cls, true))
        class_clear(cls, CLASS_CACHED);
}

void sendlab_retire_from(Class cls, void *block)
{
    const size_t size = garbage_add(&cls->state->garbage, block);
    if (SENDLAB_LIKELY(size == 0) || sendlab_may_discard())
        return;
    cls->state->garbage.overdraft += size;
    /* A large table that merely grows leaves a few times its size. */
    if (cls->state->garbage.overdraft > MOST_OVERDRAFT_BYTES + MOST_OVERDRAFT_BLOCKS * size &&
        !class_has(cls, CLASS_UNCACHED)) {
        class_set(cls, CLASS_UNCACHED);
        reconsider_tree(cls);
    }
}

static void hold_parent(Class cls)
{
    if (cls->state->held_parent || !cls->superclass)
        return;
    cls->state->held_parent = cls->superclass;
    cls->superclass->state->holds++;
}

void class_note_move(Class cls)
{
    if (backend_reach != SENDLAB_ANCESTORS)
        return;
    reconsider_tree(cls);
    reconsider_tree(cls->isa);
    if (class_has(cls, CLASS_IN_USE) || class_has(cls->isa, CLASS_IN_USE)) {
        class_set(cls, CLASS_UNCACHED);
        class_set(cls->isa, CLASS_UNCACHED);
        hold_parent(cls);
    }
}

/* A send may still come to the class. It then searches the lists, and leaves no trace. */
static void close_for_good(Class side)
{
    class_clear(side, CLASS_INITIALIZED | CLASS_CACHED);
    class_set(side, CLASS_INITIALIZING);
}

void class_release(Class cls)
{
    close_for_good(cls);
    close_for_good(cls->isa);
    if (cls->state->holds > 1)
        hold_parent(cls);
    while (cls && --cls->state->holds == 0) {
        struct sendlab_class_state *const state = cls->state;
        garbage_add(&state->garbage, state);
        garbage_add(&state->garbage, cls);
        garbage_bury(&state->garbage);
        garbage_bury(&cls->isa->state->garbage);
        cls = state->held_parent;
    }
}
