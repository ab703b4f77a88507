/* Runs +initialize, parents first, and opens each class to other threads when its own and its
 * ancestors' have returned. Ancestors can be moved away and disposed of whenever the lock is free,
 * so each step finds them anew from the receiver's class. */
#include "runtime/base/sending.h"
#include "runtime/class/initialize_waits.h"
#include "runtime/class/lookup_log.h"
#include "runtime/selector/selector.h"

/* The classes whose +initialize is running, on any thread. */
static Class running;

static bool open_one(Class cls)
{
    if (!class_has(cls, CLASS_AWAITS_PARENT) || !class_is_closed(cls) ||
        (cls->superclass && class_is_closed(cls->superclass)))
        return false;
    class_set(cls->isa, CLASS_INITIALIZED);
    class_set(cls, CLASS_INITIALIZED);
    return true;
}

static void open_if_ready(Class top)
{
    for (Class cls = top; cls;)
        cls = class_walk_next(top, cls, open_one(cls));
}

void initialize_note_move(Class cls)
{
    open_if_ready(cls);
    waits_end(Nil);
}

static void begin(Class cls)
{
    SENDLAB_STORE(cls->state->initializer, this_thread());
    cls->state->next_running = running;
    running = cls;
    class_set(cls->isa, CLASS_INITIALIZING);
    class_set(cls, CLASS_INITIALIZING);
}

static bool is_initializing(uintptr_t thread)
{
    Class cls = running;
    while (cls && cls->state->initializer != thread)
        cls = cls->state->next_running;
    return cls != Nil;
}

static void finish(Class cls)
{
    Class *link = &running;
    while (*link != cls)
        link = &(*link)->state->next_running;
    *link = cls->state->next_running;
    const uintptr_t thread = cls->state->initializer;
    SENDLAB_STORE(cls->state->initializer, (uintptr_t)0);
    if (!is_initializing(thread))
        turn_give_up(thread);

    class_set(cls, CLASS_AWAITS_PARENT);
    open_if_ready(cls);
    waits_end(cls);
    if (class_has(cls, CLASS_DOOMED))
        class_dispose(cls);
}

static void finish_running(const Class *cls)
{
    runtime_lock();
    finish(*cls);
    runtime_unlock();
}

static void run(Class cls, SEL selector, IMP imp)
{
    /* Also when the method throws, or other threads would wait for ever. */
    Class self __attribute__((cleanup(finish_running))) = cls;
    LOOKUP_LOG(cls->isa, selector->key, "sent before the class's first message");
    IMP_AS(void (*)(Class, SEL), imp)(self, selector);
}

/* The highest class that this thread must initialise or wait for, or Nil. */
static Class highest_obstacle(Class cls)
{
    Class highest = Nil;
    for (; cls && !class_has(cls, CLASS_INITIALIZED); cls = cls->superclass)
        if (!class_has(cls, CLASS_INITIALIZING) ||
            (cls->state->initializer && !wait_would_be_circular(cls)))
            highest = cls;
    return highest;
}

void initialize_if_due(Class cls)
{
    cls = cls->state->instance_side;
    if (class_has(cls, CLASS_INITIALIZED) || SENDLAB_LOAD(cls->state->initializer) == this_thread())
        return;
    SEL selector = SELECTOR("initialize");
    runtime_lock();
    for (Class next; (next = highest_obstacle(cls));) {
        if (class_has(next, CLASS_INITIALIZING)) {
            wait_for_class(next);
            /* That +initialize may have been inside another. On GCC's runtime the wait lasts until
             * the outermost returns, and GNUstep's locks count on it. */
            while (!turn_take())
                wait_for_turn();
            continue;
        }
        const IMP imp = method_getImplementation(sendlab_find_method(next->isa, selector->key));
        if (imp && !turn_take()) {
            wait_for_turn();
            continue;
        }
        begin(next);
        if (!imp) {
            finish(next);
            continue;
        }
        runtime_unlock();
        run(next, selector, imp);
        if (class_has(cls, CLASS_INITIALIZED))
            return;
        runtime_lock();
    }
    if (!is_initializing(this_thread()))
        turn_give_up(this_thread());
    runtime_unlock();
}

void initialize_after_fork(void)
{
    waits_after_fork();
    for (Class cls = running, next = Nil; cls; cls = next) {
        next = cls->state->next_running;
        if (cls->state->initializer != this_thread())
            finish(cls);
    }
}
