/* The counts that <sendlab/inspect.h> reports, and the history of fills that explains misses. */
#include "runtime/dispatch/dispatch.h"

#include "runtime/base/map.h"
#include "runtime/class/method.h"

/* One place that a class's answer for one key was given to: a cell, or the back end at large. */
struct past_fill {
    struct past_fill *next;
    void *cell;
    SEL selector;
    bool was_held;
    bool invalidated;
};

void counts_note_fill(void *cell, Class cls, SEL selector)
{
    struct past_fill *const first = map_get(cls->state->past_fills, selector->key);
    for (struct past_fill *fill = first; fill; fill = fill->next) {
        if (fill->cell != cell || (cell && fill->selector != selector))
            continue;
        if (fill->invalidated)
            runtime_counts.invalidation_misses++;
        else
            runtime_counts.conflict_misses++;
        fill->invalidated = false;
        return;
    }
    runtime_counts.cold_misses++;
    struct past_fill *const fill = memory_allocate(sizeof *fill, BOOKKEEPING);
    *fill = (struct past_fill){.next = first, .cell = cell, .selector = selector};
    sendlab_retire_unread(map_set(&cls->state->past_fills, selector->key, fill, BOOKKEEPING));
}

void counts_before_invalidation(Class cls)
{
    MAP_FOR_EACH (slot, cls->state->past_fills)
        for (struct past_fill *fill = slot->value; fill; fill = fill->next)
            fill->was_held = backend_holds(fill->cell, cls, fill->selector) != NULL;
}

void counts_after_invalidation(Class cls)
{
    MAP_FOR_EACH (slot, cls->state->past_fills)
        for (struct past_fill *fill = slot->value; fill; fill = fill->next)
            fill->invalidated |= fill->was_held && !backend_holds(fill->cell, cls, fill->selector);
}

/* What is retired can still be read until the lock is released. */
void counts_forget_class(Class cls)
{
    MAP_FOR_EACH (slot, cls->state->past_fills)
        for (struct past_fill *fill = slot->value; fill; fill = fill->next)
            sendlab_retire_unread(fill);
    sendlab_retire_unread(cls->state->past_fills);
    cls->state->past_fills = NULL;
}

void sendlab_note_growth(void)
{
    runtime_counts.growths++;
}

void sendlab_note_flush(void)
{
    runtime_counts.flushes++;
}

struct sendlab_counts sendlab_read_counts(void)
{
    runtime_lock();
    struct sendlab_counts counts = runtime_counts;
    runtime_unlock();
    const size_t static_bytes = backend_static_bytes() + method_static_bytes;
    counts.bytes += static_bytes;
    counts.peak_bytes += static_bytes;
    if (sendlab_describe()->counted)
        counts.uncacheable_misses = counts.misses - counts.cold_misses -
                                    counts.invalidation_misses - counts.conflict_misses;
    return counts;
}
