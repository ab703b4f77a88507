/* A cache tells classes and selectors apart by their keys, so a shared key gives wrong methods. */
#include "recording/format/trace.h"

#include <inttypes.h>

struct living {
    const struct trace *trace;
    GHashTable *holders;   /* From a key to its class's name. */
    const uint64_t **keys; /* By class. */
    bool *freed;
};

static bool claim(GHashTable *holders, const uint64_t *key, const char *name, GError **error)
{
    const char *holder = g_hash_table_lookup(holders, key);
    g_hash_table_insert(holders, (void *)key, (void *)name);
    return !holder ||
           TRACE_REFUSE(error, "%s and %s both have the key %" PRIu64, holder, name, *key);
}

static bool check_alive(const struct living *living, uint32_t side, GError **error)
{
    return side == TRACE_NONE || !living->freed[trace_class_of(side)] ||
           TRACE_REFUSE(error, "class %s is used after it is freed",
                        living->trace->class_names[trace_class_of(side)]);
}

/* A freed class may still be a superclass, so its methods may change. */
static bool follow(const struct living *living, const struct trace_change *change, GError **error)
{
    const struct trace *trace = living->trace;
    const uint32_t cls = trace_class_of(change->side);
    if (trace_sets_method(change) || change->selector == TRACE_FLUSH)
        return true;
    if (!check_alive(living, change->side, error))
        return false;
    if (living->keys[cls])
        g_hash_table_remove(living->holders, living->keys[cls]);
    living->freed[cls] = change->selector == TRACE_FREE;
    if (living->freed[cls] || !trace->class_keys)
        return true;
    living->keys[cls] = &trace->class_keys[change->selector == TRACE_REKEY ? change->body : cls];
    return claim(living->holders, living->keys[cls], trace->class_names[cls], error);
}

bool trace_check_identities(const struct trace *trace, GError **error)
{
    if (trace->version == 1)
        return true;
    g_autoptr(GHashTable) holders = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint32_t index = 0; trace->selector_keys && index < trace->selector_count; index++)
        if (!claim(holders, &trace->selector_keys[index], trace->selector_names[index], error))
            return false;
    g_hash_table_remove_all(holders);

    g_autofree const uint64_t **keys = g_new0(const uint64_t *, trace->class_count);
    g_autofree bool *freed = g_new0(bool, trace->class_count);
    const struct living living = {trace, holders, keys, freed};
    uint32_t change = 0;
    for (uint32_t position = 0; position <= trace->event_count; position++) {
        while (change < trace->change_count && trace->changes[change].position == position)
            if (!follow(&living, &trace->changes[change++], error))
                return false;
        if (position < trace->event_count &&
            !check_alive(&living, trace->steps[trace->events[position]].side, error))
            return false;
    }
    return true;
}
