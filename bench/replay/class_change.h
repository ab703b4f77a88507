/* A change to one class of the runtime. What to call is decided once, when it is planned, and it
 * does not refer to the trace, so a timed window can make it again and again. */
#pragma once

#include "bench/sites/bodies.h"

struct class_change {
    void (*make)(const struct class_change *change); /* NULL if there is nothing to do. */
    Class side;
    Class copy_holder; /* Nil, or a second class that needs the method. */
    SEL selector;
    IMP imp;
    uint64_t key;
};

/* Values for `make`. The first needs the side itself to have the method already. */
void change_replace_method(const struct class_change *change);
void change_set_method(const struct class_change *change);
void change_set_key(const struct class_change *change);
/* For TRACE_FLUSH or TRACE_FREE, which leave every method as it is. */
struct class_change change_invalidating(uint32_t kind, Class side);

static inline void change_make(const struct class_change *change)
{
    if (change->make)
        change->make(change);
}
