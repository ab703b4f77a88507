/* @synchronized. An object has no room for a lock, so it borrows a monitor from a table while some
 * thread holds or awaits it. Idle monitors are lent again, never freed. */
#include "runtime/abi/abi.h"
#include "runtime/base/fatal.h"
#include "runtime/base/lock.h"

#include <objc/objc-sync.h>

enum { STRIPE_BITS = 6 };

struct monitor {
    struct monitor *next;
    id object;
    size_t entries; /* Calls of objc_sync_enter, finished or waiting, that have had no exit. */
    struct lock lock;
    size_t depth; /* How many of the entries are the holder's. */
};

/* The lock guards its monitors' objects and entries, and is never held while waiting. */
static struct monitor_stripe {
    _Alignas(64) struct lock lock;
    struct monitor *monitors;
} stripes[1 << STRIPE_BITS];

static struct monitor *find_monitor(const struct monitor_stripe *stripe, id object)
{
    struct monitor *monitor = stripe->monitors;
    while (monitor && monitor->object != object)
        monitor = monitor->next;
    return monitor;
}

static struct monitor *lend_monitor(struct monitor_stripe *stripe, id object)
{
    struct monitor *monitor = stripe->monitors;
    while (monitor && monitor->entries > 0)
        monitor = monitor->next;
    if (!monitor) {
        monitor = checked_calloc(1, sizeof *monitor);
        monitor->next = stripe->monitors;
        __atomic_store_n(&stripe->monitors, monitor, __ATOMIC_RELEASE); /* For a fork. */
    }
    monitor->object = object;
    return monitor;
}

int objc_sync_enter(id object)
{
    if (!object)
        return OBJC_SYNC_SUCCESS;
    struct monitor_stripe *stripe = &stripes[address_hash(object, STRIPE_BITS)];
    lock_take(&stripe->lock);
    struct monitor *monitor = find_monitor(stripe, object);
    if (!monitor)
        monitor = lend_monitor(stripe, object);
    monitor->entries++;
    lock_release(&stripe->lock);
    lock_enter(&monitor->lock);
    monitor->depth++;
    return OBJC_SYNC_SUCCESS;
}

int objc_sync_exit(id object)
{
    if (!object)
        return OBJC_SYNC_SUCCESS;
    struct monitor_stripe *stripe = &stripes[address_hash(object, STRIPE_BITS)];
    lock_take(&stripe->lock);
    struct monitor *monitor = find_monitor(stripe, object);
    const bool owned = monitor && lock_is_mine(&monitor->lock);
    if (owned) {
        monitor->entries--;
        if (--monitor->depth == 0)
            lock_release(&monitor->lock);
    }
    lock_release(&stripe->lock);
    return owned ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}

void monitors_after_fork(void)
{
    for (struct monitor_stripe *stripe = stripes; stripe < stripes + (1 << STRIPE_BITS); stripe++) {
        stripe->lock = (struct lock){0};
        for (struct monitor *monitor = stripe->monitors; monitor; monitor = monitor->next) {
            if (!lock_is_mine(&monitor->lock)) {
                monitor->lock = (struct lock){0};
                monitor->depth = 0;
            }
            monitor->entries = monitor->depth;
        }
    }
}
