/* What a fill or a change did to a watched class's cache. It is found out by probing for each of
 * the class's methods before and after, so a back end need not tell. */
#include "runtime/class/class.h"
#include "runtime/class/lookup_log.h"
#include "runtime/selector/selector.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAMES = 16, MOST_MARKS = 64, PICTURE_BYTES = 1024 };

/* One of each will do, under the lock. */
static char picture[PICTURE_BYTES];
static uint64_t growths_before;
static bool was_held;

#define DRAW(...) snprintf(picture + strlen(picture), sizeof picture - strlen(picture), __VA_ARGS__)

static bool holds(Class cls, uintptr_t key)
{
    return backend_holds(NULL, cls, &(struct objc_selector){.key = key}) != NULL;
}

static void note_entry(Class cls, Method method, void *context)
{
    struct cache_survey *const found = context;
    const IMP imp = backend_holds(NULL, cls, &(struct objc_selector){.key = method->key});
    if (!imp)
        return;
    found->stale += imp != method->imp;
    if (found->entries++ < MOST_NAMES)
        DRAW(" %s", selector_name(method->key));
}

/* Leaves the first names in `picture`. */
static struct cache_survey survey(Class cls)
{
    struct cache_survey found = {0};
    *picture = '\0';
    sendlab_visit_methods(cls, note_entry, &found);
    return found;
}

static struct cache_survey *latest(Class cls)
{
    return &watched_name_of(cls)->surveys[class_isMetaClass(cls) ? 1 : 0];
}

/* A small table shows its selectors, and a large one how full each stretch of it is. */
static void draw_buckets(Class cls, uint32_t buckets)
{
    const uint32_t stretch = (buckets + MOST_MARKS - 1) / MOST_MARKS;
    *picture = '\0';
    for (uint32_t first = 0; first < buckets; first += stretch) {
        uintptr_t key = 0;
        uint32_t used = 0;
        for (uint32_t index = first; index < first + stretch; index++)
            used += backend_bucket(cls, index, &key) && key;
        if (buckets <= MOST_NAMES)
            DRAW(" %s |", key ? selector_name(key) : ".");
        else
            DRAW("%c", "._-=#"[(4 * used + stretch - 1) / stretch]);
    }
}

static void draw(Class cls)
{
    const uint32_t entries = survey(cls).entries;
    uint32_t buckets = 0;
    for (uintptr_t key = 0; backend_bucket(cls, buckets, &key);)
        buckets++;
    if (buckets) {
        draw_buckets(cls, buckets);
        lookup_log_step(cls, 0, "%u of %u buckets |%s%s", entries, buckets, picture,
                        buckets > MOST_NAMES ? "|" : "");
    } else {
        lookup_log_step(cls, 0, "the cache holds %u%s%s%s", entries, entries ? ":" : "", picture,
                        entries > MOST_NAMES ? " ..." : "");
    }
}

void watch_super_send(id receiver, Class start, uintptr_t key)
{
    Class cls = object_getClass(receiver);
    lookup_log_step(watched_name_of(cls) ? cls : start, key,
                    "sent to super, so the lookup starts at %s", start->name);
}

void watch_attach(Class cls)
{
    struct watched_name *const watched = watched_name_of(cls);
    if (!watched || watched->cls || class_isMetaClass(cls))
        return;
    watched->cls = cls;
    memset(watched->surveys, 0, sizeof watched->surveys);
    SENDLAB_STORE(watched->was_seen, true);
}

void watch_detach(Class cls)
{
    struct watched_name *const watched = watched_name_of(cls);
    if (watched && watched->cls == cls)
        watched->cls = Nil;
}

void watch_before_fill(Class cls, uintptr_t key)
{
    if (!watched_name_of(cls))
        return;
    *latest(cls) = survey(cls);
    growths_before = runtime_counts.growths;
    was_held = holds(cls, key);
}

void watch_after_fill(Class cls, uintptr_t key)
{
    if (!watched_name_of(cls))
        return;
    const int64_t expected = (int64_t)latest(cls)->entries + holds(cls, key) - was_held;
    *latest(cls) = survey(cls);
    const int64_t lost = expected - latest(cls)->entries;
    const bool grew = runtime_counts.growths != growths_before;
    if (lost > 0)
        lookup_log_step(cls, key, "the cache %s, and dropped %u", grew ? "grew" : "made room",
                        (uint32_t)lost);
    else if (grew)
        lookup_log_step(cls, key, "the cache grew");
    draw(cls);
}

/* Sides are numbered from 0, two for each name. Nil for one that has no cache to lose. */
static Class side_in_use(size_t side)
{
    Class cls = watched_names[side / 2].cls;
    cls = cls && side % 2 ? cls->isa : cls;
    return cls && class_has(cls, CLASS_IN_USE) ? cls : Nil;
}

void watch_before_change(Class top, bool has_moved)
{
    for (size_t side = 0; watched_names[side / 2].name; side++) {
        Class cls = side_in_use(side);
        if (!cls)
            continue;
        /* A survey cannot find the entries of ancestors that the class has just lost. */
        const uint32_t entries = latest(cls)->entries;
        *latest(cls) = survey(cls);
        if (has_moved && class_inherits(cls, top) && entries > latest(cls)->entries)
            latest(cls)->entries = entries;
    }
}

static void log_cause(Class cls, Class top, uintptr_t key, bool has_moved)
{
    if (sendlab_is_disposing())
        lookup_log_step(cls, 0, "%s is being disposed of", top->name);
    else if (has_moved)
        lookup_log_step(cls, 0, "%s has a new superclass, %s", top->name, top->superclass->name);
    else if (key == SENDLAB_ALL_KEYS)
        lookup_log_step(cls, 0, "a category was attached to %s", top->name);
    else
        lookup_log_step(cls, 0, "%c%s was %s %s", class_isMetaClass(top) ? '+' : '-',
                        selector_name(key), sendlab_replaced_imp() ? "swizzled in" : "added to",
                        top->name);
}

/* A change to any class may empty a cache that all classes share. */
void watch_after_change(Class top, uintptr_t key, bool has_moved)
{
    for (size_t side = 0; watched_names[side / 2].name; side++) {
        Class cls = side_in_use(side);
        if (!cls)
            continue;
        const struct cache_survey before = *latest(cls);
        const struct cache_survey after = *latest(cls) = survey(cls);
        if (after.entries < before.entries || class_inherits(cls, top))
            log_cause(cls, top, key, has_moved);
        if (after.entries < before.entries)
            lookup_log_step(cls, 0, "so the cache %s %u",
                            after.entries ? "dropped" : "was flushed, and dropped",
                            before.entries - after.entries);
        else if (after.stale < before.stale)
            lookup_log_step(cls, key, "so the cache was patched in place");
        if (after.entries != before.entries)
            draw(cls);
    }
}
