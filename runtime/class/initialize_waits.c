/* Who has the turn, and who waits for whom. */
#include "runtime/class/initialize_waits.h"

enum { PATIENCE_NANOSECONDS = SENDLAB_SHRUNK(250, 20) * 1000 * 1000 };

/* On the waiting thread's stack. */
struct waiter {
    struct waiter *next;
    uintptr_t thread;
    Class awaited; /* Nil if it waits for the turn, or is about to wake. */
};

static struct waiter *waiters;
static uintptr_t turn_holder;
/* None until a thread waits, and again whenever the turn is used or changes hands. */
static int64_t turn_deadline;
static uint32_t news;

static void announce(void)
{
    SENDLAB_STORE(news, news + 1);
    if (waiters)
        wake_sleepers(&news, INT32_MAX);
}

/* Returns whether there was news. */
static bool await_news(Class awaited, int64_t deadline)
{
    struct waiter self = {waiters, this_thread(), awaited};
    waiters = &self;
    const uint32_t seen = news;
    runtime_unlock();
    while (SENDLAB_LOAD(news) == seen && sleep_on_word(&news, seen, deadline))
        continue;
    runtime_lock();
    struct waiter **link = &waiters;
    while (*link && *link != &self)
        link = &(*link)->next;
    if (*link)
        *link = self.next;
    return news != seen;
}

static void turn_pass(uintptr_t thread)
{
    turn_holder = thread;
    turn_deadline = NO_DEADLINE;
}

bool turn_take(void)
{
    if (turn_holder && turn_holder != this_thread())
        return false;
    turn_pass(this_thread());
    return true;
}

void turn_give_up(uintptr_t thread)
{
    if (turn_holder != thread)
        return;
    turn_pass(0);
    announce();
}

void wait_for_turn(void)
{
    if (turn_deadline == NO_DEADLINE)
        turn_deadline = nanoseconds_now() + PATIENCE_NANOSECONDS;
    const int64_t deadline = turn_deadline;
    if (!await_news(Nil, deadline) && turn_deadline == deadline)
        turn_pass(this_thread());
}

/* This ends, because the wait that would close a circle is never begun. */
bool wait_would_be_circular(Class cls)
{
    while (cls && cls->state->initializer != this_thread()) {
        const struct waiter *waiter = waiters;
        while (waiter && waiter->thread != cls->state->initializer)
            waiter = waiter->next;
        cls = waiter ? waiter->awaited : Nil;
    }
    return cls != Nil;
}

void wait_for_class(Class cls)
{
    if (turn_holder == this_thread()) {
        turn_pass(cls->state->initializer);
        announce();
    }
    await_news(cls, NO_DEADLINE);
}

void waits_end(Class cls)
{
    bool any_ended = false;
    for (struct waiter *waiter = waiters; waiter; waiter = waiter->next) {
        if (waiter->awaited && (!cls || waiter->awaited == cls)) {
            waiter->awaited = Nil;
            any_ended = true;
        }
    }
    if (any_ended)
        announce();
}

void waits_after_fork(void)
{
    waiters = NULL;
    if (turn_holder != this_thread())
        turn_pass(0);
}
