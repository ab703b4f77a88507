/* Classes and their hierarchy, for the rest of the front end. All of this needs the lock, unless it
 * says otherwise. */
#pragma once

#include "runtime/reclaim/reclaim.h"

/* Bits of `info`. Compilers set the first two. */
enum class_flag {
    CLASS_IS_CLASS = 1 << 0,
    CLASS_IS_META = SENDLAB_META_BIT,
    CLASS_INITIALIZED = 1 << 2, /* Open to every thread, so its methods may be cached. */
    CLASS_REGISTERED = 1 << 3,
    CLASS_MADE_AT_RUN_TIME = 1 << 4,
    CLASS_INITIALIZING = 1 << 5,
    CLASS_AWAITS_PARENT = 1 << 6, /* Its +initialize has returned, but its parent's has not. */
    CLASS_IN_USE = 1 << 7,        /* It or a descendant has had an answer or a failure recorded. */

    /* See failures.h. */
    CLASS_LACKS_CONSTRUCTOR = 1 << 8,
    CLASS_LACKS_DESTRUCTOR = 1 << 9,

    /* See life.h. */
    CLASS_CACHED = 1 << 10,
    CLASS_UNCACHED = 1 << 11,

    CLASS_DOOMED = 1 << 12, /* See class_dispose. */
};

/* What the ABI's 13 words have no room for. */
struct sendlab_class_state {
    uintptr_t key;       /* First, where sendlab_class_key reads it. */
    Class instance_side; /* The class of the pair, for both the class and its metaclass. */
    Class first_child;
    Class next_sibling;
    Class previous_sibling;
    uintptr_t initializer; /* The thread, while its +initialize runs. */
    Class next_running;
    struct sendlab_map *method_index; /* Only for a class with very many methods. */
    struct sendlab_map *past_fills;   /* Only in the counted build. */
    void *backend_data;
    uint64_t method_filter; /* The method_filter_bit of each of its own methods. */
    uint32_t method_count;
    uint32_t spare_methods; /* Room left at the end of the first method list. */

    /* See life.h. */
    struct garbage garbage;
    Class held_parent;
    size_t holds; /* One is its own, until it is disposed of. */
};

/* Counts the changes that can make a search end at another Method. Safe without the lock. */
extern uint64_t hierarchy_shape __attribute__((visibility("hidden")));

/* Call after such a change's store, and before any other. */
static inline void class_note_reshaping(void)
{
    SENDLAB_STORE(hierarchy_shape, hierarchy_shape + 1);
}

/* Safe without the lock. */
static inline bool class_has(Class cls, enum class_flag flag)
{
    return __atomic_load_n(&cls->info, __ATOMIC_ACQUIRE) & flag;
}

/* Between the start of its +initialize and its opening to other threads; and for good once it is
 * disposed of. Nothing is cached or recorded for such a class. */
static inline bool class_is_closed(Class cls)
{
    return class_has(cls, CLASS_INITIALIZING) && !class_has(cls, CLASS_INITIALIZED);
}

static inline void class_set(Class cls, enum class_flag flag)
{
    __atomic_store_n(&cls->info, cls->info | flag, __ATOMIC_RELEASE);
}

static inline void class_clear(Class cls, enum class_flag flag)
{
    __atomic_store_n(&cls->info, cls->info & ~(uint64_t)flag, __ATOMIC_RELEASE);
}

/* Puts a class and its metaclass into the tree and tells the back end, or takes them out. */
void class_link_pair(Class cls, Class superclass);
void class_unlink_pair(Class cls);
/* Moves one side of a pair, and tells nobody. */
void class_relink(Class cls, Class parent);

/* Sets CLASS_IN_USE on the class and its ancestors. */
void class_mark_in_use(Class cls);

/* With the lock, or as a reader. Whether the class is `ancestor` or descends from it. */
bool class_inherits(Class cls, Class ancestor);
/* Safe without the lock. The same of the object's class. */
bool object_is_kind_of(id object, Class wanted);

/* Walks the tree under `top`, parents first: the class after `cls`, or Nil at the end. */
Class class_walk_next(Class top, Class cls, bool into_children);

/* Makes a compiled class and its metaclass live under `superclass` (already live, or Nil for a
 * root): sets their superclass words and the metaclass's isa, adopts their method lists and
 * registers the name. If the name is taken, the first class keeps it. */
void class_adopt(Class cls, Class superclass);

/* For a class that was made at run time. While its +initialize runs it only loses its name, and
 * gets CLASS_DOOMED, which asks for another call when that has returned. */
void class_dispose(Class cls);

/* With the lock, or as a reader. Also finds a class that is allocated but not yet registered. */
Class class_table_find(const char *name);

/* If the name is taken, the first class keeps it. */
void class_table_add(Class cls);
void class_table_remove(Class cls);

/* The class's own method for `key` is new or changed; with SENDLAB_ALL_KEYS, several are. */
void invalidate_methods(Class cls, uintptr_t key);

/* The class has another superclass. */
void invalidate_ancestry(Class cls);

/* The class and its metaclass are going away. */
void invalidate_for_disposal(Class cls);

/* Without the lock. Returns once this thread may message the class or metaclass: it is open to
 * all, or it cannot open until this thread goes on. */
void initialize_if_due(Class cls);

/* The class has another parent, so it and its waiters may have less to wait
 * for. */
void initialize_note_move(Class cls);

/* A +initialize that was running on another thread counts as having thrown. */
void initialize_after_fork(void);
