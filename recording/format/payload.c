/* Lays a struct trace over a payload, trusting nothing in it. Every reader ends here. */
#include "recording/format/payload.h"

#include <string.h>

static bool add_key_bytes(const struct trace_header *header, struct trace_key_counts keys,
                          size_t *size, GError **error)
{
    *size += sizeof keys + ((size_t)keys.classes + keys.selectors) * sizeof(uint64_t);
    return ((!keys.selectors || keys.selectors == header->selector_count) &&
            (!keys.classes || (keys.classes >= header->class_count &&
                               keys.classes - header->class_count <= header->change_count))) ||
           TRACE_REFUSE(error, "corrupt: its keys do not match its classes and selectors");
}

bool trace_payload_size(const struct trace_header *header, struct trace_key_counts keys,
                        size_t *size, GError **error)
{
    if (memcmp(header->magic, TRACE_MAGIC, sizeof header->magic) != 0)
        return TRACE_REFUSE(error, "not a trace: a zstd file that holds something else");
    if (header->version < 1 || header->version > TRACE_VERSION)
        return TRACE_REFUSE(error, "trace format version %u, but this sendlab reads 1 to %d",
                            header->version, TRACE_VERSION);
    *size = sizeof *header + header->class_count * sizeof(uint32_t) +
            header->step_count * sizeof(struct trace_step) +
            header->change_count * sizeof(struct trace_change) +
            header->event_count * sizeof(uint32_t) + header->name_bytes;
    return trace_within_limit(header->class_count, TRACE_MAX_CLASSES, "classes", error) &&
           trace_within_limit(header->selector_count, TRACE_MAX_SELECTORS, "selectors", error) &&
           trace_within_limit(header->site_count, TRACE_MAX_SITES, "sites", error) &&
           trace_within_limit(header->step_count, TRACE_MAX_STEPS, "distinct sends", error) &&
           trace_within_limit(header->change_count, TRACE_MAX_CHANGES, "changes", error) &&
           trace_within_limit(header->event_count, TRACE_MAX_EVENTS, "sends", error) &&
           trace_within_limit(header->name_bytes, TRACE_MAX_ALL_NAME_BYTES, "bytes of names",
                              error) &&
           (header->version == 1 || add_key_bytes(header, keys, size, error));
}

static bool check_line(const char *text, GError **error)
{
    if (!trace_within_limit(strlen(text), TRACE_MAX_NAME_BYTES, "bytes in a name", error))
        return false;
    if (!g_utf8_validate(text, -1, NULL))
        return TRACE_REFUSE(error, "a name is not UTF-8");
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            return TRACE_REFUSE(error, "a name holds a control character");
    return true;
}

bool trace_check_name(const char *name, GError **error)
{
    if (!*name || strchr(name, ' '))
        return TRACE_REFUSE(error, "a name is empty or holds a space");
    return check_line(name, error);
}

/* Moves `*cursor` past `count` names. The byte before `end` is NUL. */
static bool split_names(const char **cursor, const char *end, uint32_t count, const char ***names,
                        GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    *names = g_new(const char *, count);
    for (uint32_t index = 0; index < count; index++) {
        const char *name = *cursor;
        if (name == end)
            return TRACE_REFUSE(error, "corrupt: names are missing");
        if (!trace_check_name(name, error))
            return false;
        if (!g_hash_table_add(seen, (void *)name))
            return TRACE_REFUSE(error, "corrupt: the name %s is given twice", name);
        (*names)[index] = name;
        *cursor += strlen(name) + 1;
    }
    return true;
}

static bool read_names(struct trace *trace, const char *names, const char *end, GError **error)
{
    if (names == end || end[-1])
        return TRACE_REFUSE(error, "corrupt: the last name has no end");
    trace->origin = names;
    names += strlen(names) + 1;
    return check_line(trace->origin, error) &&
           split_names(&names, end, trace->class_count, &trace->class_names, error) &&
           split_names(&names, end, trace->selector_count, &trace->selector_names, error) &&
           split_names(&names, end, trace->site_count, &trace->site_names, error);
}

static bool check_classes(const struct trace *trace, GError **error)
{
    g_autofree uint32_t *depths = g_new0(uint32_t, trace->class_count);
    for (uint32_t cls = 0; cls < trace->class_count; cls++) {
        const uint32_t superclass = trace->superclasses[cls];
        if (superclass != TRACE_NONE && superclass >= cls)
            return TRACE_REFUSE(error, "corrupt: class %u comes before its superclass", cls);
        depths[cls] = superclass == TRACE_NONE ? 1 : depths[superclass] + 1;
        if (!trace_within_limit(depths[cls], TRACE_MAX_DEPTH, "levels of classes", error))
            return false;
    }
    return true;
}

static bool check_steps(const struct trace *trace, GError **error)
{
    for (uint32_t index = 0; index < trace->step_count; index++) {
        const struct trace_step *step = &trace->steps[index];
        const bool side_fits = step->kind == TRACE_NIL
                                   ? step->side == TRACE_NONE
                                   : trace_class_of(step->side) < trace->class_count;
        if (step->kind >= TRACE_KINDS || !side_fits || step->site >= trace->site_count ||
            step->selector >= trace->selector_count)
            return TRACE_REFUSE(error, "corrupt: step %u is out of range", index);
    }
    return true;
}

struct progress {
    uint32_t events, steps, classes;
};

/* Steps are numbered by first use, which leaves one comparison for all but the first use. */
static bool check_events(const struct trace *trace, struct progress *seen, uint32_t end,
                         GError **error)
{
    uint32_t steps = seen->steps;
    for (uint32_t position = seen->events; position < end; position++) {
        const uint32_t index = trace->events[position];
        if (G_LIKELY(index < steps))
            continue;
        if (index != steps++ || index >= trace->step_count)
            return TRACE_REFUSE(error, "corrupt: event %u is out of range", position);
        const struct trace_step *step = &trace->steps[index];
        if (step->kind != TRACE_NIL && trace_class_of(step->side) >= seen->classes)
            return TRACE_REFUSE(error, "corrupt: event %u comes before its class", position);
    }
    seen->events = end;
    seen->steps = steps;
    return true;
}

static bool change_fits(const struct trace *trace, const struct trace_change *change,
                        struct progress *seen)
{
    if (change->selector == TRACE_NONE)
        return change->side == trace_side(seen->classes++, false);
    if (trace_class_of(change->side) >= seen->classes)
        return false;
    if (trace_sets_method(change))
        return change->selector < trace->selector_count && change->body < trace->change_count;
    if (trace->version == 1 || (change->selector != TRACE_FLUSH && trace_is_meta(change->side)))
        return false;
    return change->selector == TRACE_REKEY
               ? change->body >= trace->class_count && change->body < trace->class_key_count
               : change->body == TRACE_NONE;
}

static bool check_history(const struct trace *trace, GError **error)
{
    struct progress seen = {0};
    for (uint32_t index = 0; index < trace->change_count; index++) {
        const struct trace_change *change = &trace->changes[index];
        if (change->position < seen.events || change->position > trace->event_count)
            return TRACE_REFUSE(error, "corrupt: change %u is out of order", index);
        if (!check_events(trace, &seen, change->position, error))
            return false;
        if (!change_fits(trace, change, &seen) || seen.classes > trace->class_count)
            return TRACE_REFUSE(error, "corrupt: change %u is out of range", index);
    }
    if (!check_events(trace, &seen, trace->event_count, error))
        return false;
    if (seen.classes != trace->class_count || seen.steps != trace->step_count)
        return TRACE_REFUSE(error, "corrupt: a class is never defined or a step never used");
    return trace->event_count || TRACE_REFUSE(error, "the trace has no sends");
}

/* Returns what follows the keys. */
static const void *place_keys(struct trace *trace, const struct trace_key_counts *counts)
{
    const uint64_t *keys = (const void *)(counts + 1);
    trace->class_key_count = counts->classes;
    trace->class_keys = counts->classes ? keys : NULL;
    trace->selector_keys = counts->selectors ? keys + counts->classes : NULL;
    return keys + counts->classes + counts->selectors;
}

struct trace *trace_from_payload(GBytes *payload, GError **error)
{
    const struct trace_header *header = g_bytes_get_data(payload, NULL);
    struct trace *trace = g_new(struct trace, 1);
    *trace = (struct trace){.class_count = header->class_count,
                            .selector_count = header->selector_count,
                            .site_count = header->site_count,
                            .step_count = header->step_count,
                            .change_count = header->change_count,
                            .event_count = header->event_count,
                            .version = header->version,
                            .payload = payload};
    const void *body = header + 1;
    trace->superclasses = header->version == 1 ? body : place_keys(trace, body);
    trace->steps = (const void *)(trace->superclasses + trace->class_count);
    trace->changes = (const void *)(trace->steps + trace->step_count);
    trace->events = (const void *)(trace->changes + trace->change_count);
    const char *names = (const void *)(trace->events + trace->event_count);
    if (read_names(trace, names, names + header->name_bytes, error) &&
        check_classes(trace, error) && check_steps(trace, error) && check_history(trace, error))
        return trace;
    trace_free(trace);
    return NULL;
}

void trace_free(struct trace *trace)
{
    if (!trace)
        return;
    g_free(trace->class_names);
    g_free(trace->selector_names);
    g_free(trace->site_names);
    g_bytes_unref(trace->payload);
    g_free(trace);
}
