/* Each class's record of the selectors that neither its methods nor its resolver could supply.
 *
 * Foundation asks about .cxx_construct for each object that it makes, and about .cxx_destruct for
 * each ancestor of each that it frees. Those two failures are therefore flags of the class too. */
#pragma once

#include "runtime/base/map.h"
#include "runtime/class/class.h"

/* Zero until the first such failure. */
extern uintptr_t constructor_key __attribute__((visibility("hidden")));
extern uintptr_t destructor_key __attribute__((visibility("hidden")));

static inline enum class_flag failure_flag(uintptr_t key)
{
    return (key == SENDLAB_LOAD(constructor_key)) * CLASS_LACKS_CONSTRUCTOR |
           (key == SENDLAB_LOAD(destructor_key)) * CLASS_LACKS_DESTRUCTOR;
}

/* Needs no lock. */
static inline __attribute__((always_inline)) bool failure_on_record(Class cls, uintptr_t key)
{
    return map_get(SENDLAB_LOAD(cls->failures), key) == cls;
}

/* With the lock held. */
void failure_record(Class cls, uintptr_t key);
/* The method with this key has come, or for SENDLAB_ALL_KEYS, any may have. */
void failures_mend(Class cls, uintptr_t key);
void failures_forget(Class cls);
void failures_discard(Class cls);
