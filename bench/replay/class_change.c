/* Only our own back ends have <sendlab/replay.h>. A peer gets the nearest thing that it can do. */
#include "bench/replay/class_change.h"

#include "bench/replay/recorded.h"

#include <sendlab/replay.h>

#pragma weak sendlab_set_class_key
#pragma weak sendlab_flush_class
#pragma weak sendlab_renew_class

void change_replace_method(const struct class_change *change)
{
    SENDLAB_REPLACE_METHOD(change->side, change->selector, change->imp);
    if (change->copy_holder)
        SENDLAB_REPLACE_METHOD(change->copy_holder, change->selector, change->imp);
}

static void add_or_replace(Class side, SEL selector, IMP imp)
{
    if (!class_addMethod(side, selector, imp, BODY_TYPES))
        SENDLAB_REPLACE_METHOD(side, selector, imp);
}

void change_set_method(const struct class_change *change)
{
    add_or_replace(change->side, change->selector, change->imp);
    if (change->copy_holder)
        add_or_replace(change->copy_holder, change->selector, change->imp);
}

void change_set_key(const struct class_change *change)
{
    sendlab_set_class_key(change->side, change->key);
}

static void flush(const struct class_change *change)
{
    sendlab_flush_class(change->side);
}

static void renew(const struct class_change *change)
{
    sendlab_renew_class(change->side);
}

struct class_change change_invalidating(uint32_t kind, Class side)
{
    if (subject_is_back_end())
        return (struct class_change){.make = kind == TRACE_FLUSH ? flush : renew, .side = side};
    /* No peer can be asked to flush, and GCC's cannot dispose of a class that was registered. */
    static SEL unsent;
    if (!unsent)
        unsent = sel_registerName("unsent");
    return (struct class_change){
        .make = change_set_method, .side = side, .selector = unsent, .imp = body_imp(0)};
}
