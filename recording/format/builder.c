/* Collects a trace's tables and joins them into a payload. */
#include "recording/format/builder.h"

#include "recording/format/payload.h"

#include <string.h>

struct names {
    GHashTable *indexes;
    GString *text; /* Each ends in NUL. */
    uint32_t count;
};

struct trace_builder {
    GError *error;
    char *origin;
    struct names classes, selectors, sites, bodies;
    GHashTable *step_indexes;
    GArray *superclasses, *steps, *changes, *events;
    GArray *class_keys, *later_keys, *selector_keys;
};

static struct names new_names(void)
{
    return (struct names){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          g_string_new(NULL), 0};
}

static guint hash_step(const void *key)
{
    const struct trace_step *step = key;
    return step->site * 0x9e3779b1U + step->side * 0x85ebca6bU + step->selector * 4 + step->kind;
}

static gboolean equal_steps(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(struct trace_step)) == 0;
}

struct trace_builder *trace_builder_new(void)
{
    struct trace_builder *builder = g_new(struct trace_builder, 1);
    *builder = (struct trace_builder){
        .origin = g_strdup(""),
        .classes = new_names(),
        .selectors = new_names(),
        .sites = new_names(),
        .bodies = new_names(),
        .step_indexes = g_hash_table_new_full(hash_step, equal_steps, g_free, NULL),
        .superclasses = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .steps = g_array_new(FALSE, FALSE, sizeof(struct trace_step)),
        .changes = g_array_new(FALSE, FALSE, sizeof(struct trace_change)),
        .events = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .class_keys = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
        .later_keys = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
        .selector_keys = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
    };
    return builder;
}

void trace_builder_fail(struct trace_builder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!builder->error)
        builder->error = g_error_new_valist(TRACE_ERROR, 0, format, arguments);
    va_end(arguments);
}

const GError *trace_builder_failed(const struct trace_builder *builder)
{
    return builder->error;
}

static bool has_room(struct trace_builder *builder, size_t count, uint32_t limit, const char *what)
{
    return !builder->error && trace_within_limit(count + 1, limit, what, &builder->error);
}

void trace_builder_set_origin(struct trace_builder *builder, const char *origin)
{
    g_free(builder->origin);
    builder->origin = g_strdup(origin);
}

/* Indexes are stored plus one, so that a missing key reads as TRACE_NONE. */
static uint32_t find_index(GHashTable *indexes, const void *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(indexes, key)) - 1;
}

static uint32_t intern(struct trace_builder *builder, struct names *names, const char *name,
                       uint32_t limit, const char *what)
{
    const uint32_t index = find_index(names->indexes, name);
    if (index != TRACE_NONE)
        return index;
    if (!has_room(builder, names->count, limit, what) ||
        !has_room(builder, names->text->len, TRACE_MAX_ALL_NAME_BYTES, "bytes of names") ||
        !trace_check_name(name, &builder->error))
        return 0;
    g_hash_table_insert(names->indexes, g_strdup(name), GUINT_TO_POINTER(names->count + 1));
    g_string_append_len(names->text, name, (gssize)strlen(name) + 1);
    return names->count++;
}

uint32_t trace_builder_selector(struct trace_builder *builder, const char *name)
{
    return intern(builder, &builder->selectors, name, TRACE_MAX_SELECTORS, "selectors");
}

uint32_t trace_builder_site(struct trace_builder *builder, const char *name)
{
    return intern(builder, &builder->sites, name, TRACE_MAX_SITES, "sites");
}

uint32_t trace_builder_body(struct trace_builder *builder, const char *name)
{
    return name ? intern(builder, &builder->bodies, name, TRACE_MAX_CHANGES, "changes")
                : builder->bodies.count++;
}

void trace_builder_set_method(struct trace_builder *builder, uint32_t side, uint32_t selector,
                              uint32_t body)
{
    const struct trace_change change = {builder->events->len, side, selector, body};
    if (has_room(builder, builder->changes->len, TRACE_MAX_CHANGES, "changes"))
        g_array_append_val(builder->changes, change);
}

uint32_t trace_builder_define_class(struct trace_builder *builder, const char *name,
                                    uint32_t superclass)
{
    const uint32_t cls = intern(builder, &builder->classes, name, TRACE_MAX_CLASSES, "classes");
    if (cls != builder->superclasses->len)
        trace_builder_fail(builder, "class %s is defined twice", name);
    g_array_append_val(builder->superclasses, superclass);
    trace_builder_set_method(builder, trace_side(cls, false), TRACE_NONE, TRACE_NONE);
    return cls;
}

void trace_builder_flush(struct trace_builder *builder, uint32_t side)
{
    trace_builder_set_method(builder, side, TRACE_FLUSH, TRACE_NONE);
}

void trace_builder_free_class(struct trace_builder *builder, uint32_t cls)
{
    trace_builder_set_method(builder, trace_side(cls, false), TRACE_FREE, TRACE_NONE);
}

static void require_keys(struct trace_builder *builder, const GArray *keys, uint32_t count,
                         const struct names *names, const char *what)
{
    if (builder->error || keys->len >= count)
        return;
    const char *name = names->text->str;
    for (uint32_t index = 0; index < keys->len; index++)
        name += strlen(name) + 1;
    trace_builder_fail(builder, "%s %s has no key, though another has", what, name);
}

void trace_builder_key_class(struct trace_builder *builder, uint32_t cls, uint64_t key)
{
    require_keys(builder, builder->class_keys, cls, &builder->classes, "class");
    const bool is_later = cls < builder->class_keys->len;
    if (is_later)
        trace_builder_set_method(builder, trace_side(cls, false), TRACE_REKEY,
                                 builder->later_keys->len);
    g_array_append_val(is_later ? builder->later_keys : builder->class_keys, key);
}

void trace_builder_key_selector(struct trace_builder *builder, uint32_t selector, uint64_t key)
{
    require_keys(builder, builder->selector_keys, selector, &builder->selectors, "selector");
    if (selector >= builder->selector_keys->len)
        g_array_append_val(builder->selector_keys, key);
    else if (g_array_index(builder->selector_keys, uint64_t, selector) != key)
        trace_builder_fail(builder, "the selector already has another key");
}

bool trace_builder_has_class(const struct trace_builder *builder, const char *name)
{
    return find_index(builder->classes.indexes, name) != TRACE_NONE;
}

uint32_t trace_builder_find_class(struct trace_builder *builder, const char *name)
{
    const uint32_t cls = find_index(builder->classes.indexes, name);
    if (cls == TRACE_NONE && !builder->error && trace_check_name(name, &builder->error))
        trace_builder_fail(builder, "class %s has not been defined", name);
    return cls;
}

void trace_builder_repeat(struct trace_builder *builder, uint32_t step)
{
    if (has_room(builder, builder->events->len, TRACE_MAX_EVENTS, "sends"))
        g_array_append_val(builder->events, step);
}

uint32_t trace_builder_send(struct trace_builder *builder, struct trace_step step)
{
    uint32_t index = find_index(builder->step_indexes, &step);
    if (index == TRACE_NONE &&
        has_room(builder, builder->steps->len, TRACE_MAX_STEPS, "distinct sends")) {
        index = builder->steps->len;
        g_array_append_val(builder->steps, step);
        g_hash_table_insert(builder->step_indexes, g_memdup2(&step, sizeof step),
                            GUINT_TO_POINTER(index + 1));
    }
    trace_builder_repeat(builder, index);
    return index;
}

static void move_table(GString *payload, GArray *table)
{
    const size_t size = (size_t)table->len * g_array_get_element_size(table);
    g_string_append_len(payload, table->data, (gssize)size);
    g_array_unref(table);
}

/* The events are most of a long trace, so the payload is made around them and not from a copy. */
static GBytes *surround(GArray *events, const GString *before, const GString *after)
{
    const size_t size = events->len * sizeof(uint32_t), whole = before->len + size + after->len;
    char *payload = g_realloc(g_array_free(events, FALSE), whole);
    memmove(payload + before->len, payload, size);
    memcpy(payload, before->str, before->len);
    memcpy(payload + before->len + size, after->str, after->len);
    return g_bytes_new_take(payload, whole);
}

/* Puts the later keys after the classes' own. Returns the oldest version that holds the trace. */
static uint32_t settle_keys(struct trace_builder *builder)
{
    if (builder->class_keys->len)
        require_keys(builder, builder->class_keys, builder->classes.count, &builder->classes,
                     "class");
    if (builder->selector_keys->len)
        require_keys(builder, builder->selector_keys, builder->selectors.count, &builder->selectors,
                     "selector");
    bool is_plain = !builder->class_keys->len && !builder->selector_keys->len;
    for (guint index = 0; index < builder->changes->len; index++) {
        struct trace_change *change = &g_array_index(builder->changes, struct trace_change, index);
        is_plain &= change->selector == TRACE_NONE || trace_sets_method(change);
        if (change->selector == TRACE_REKEY)
            change->body += builder->classes.count;
    }
    g_array_append_vals(builder->class_keys, builder->later_keys->data, builder->later_keys->len);
    g_array_unref(builder->later_keys);
    return is_plain ? 1 : 2;
}

static void move_names(GString *text, struct names *names)
{
    if (text)
        g_string_append_len(text, names->text->str, (gssize)names->text->len);
    g_string_free(names->text, TRUE);
    g_hash_table_unref(names->indexes);
}

struct trace *trace_builder_finish(struct trace_builder *builder, GError **error)
{
    const size_t origin_bytes = strlen(builder->origin) + 1;
    const struct trace_header header = {
        TRACE_MAGIC,
        settle_keys(builder),
        builder->classes.count,
        builder->selectors.count,
        builder->sites.count,
        builder->steps->len,
        builder->changes->len,
        builder->events->len,
        (uint32_t)(origin_bytes + builder->classes.text->len + builder->selectors.text->len +
                   builder->sites.text->len),
    };
    const struct trace_key_counts keys = {builder->class_keys->len, builder->selector_keys->len};
    size_t size = 0;
    const bool sound = !builder->error && trace_payload_size(&header, keys, &size, &builder->error);
    g_autoptr(GString) tables = g_string_new_len((const char *)&header, sizeof header);
    if (header.version > 1)
        g_string_append_len(tables, (const char *)&keys, sizeof keys);
    move_table(tables, builder->class_keys);
    move_table(tables, builder->selector_keys);
    move_table(tables, builder->superclasses);
    move_table(tables, builder->steps);
    move_table(tables, builder->changes);
    g_autoptr(GString) names = g_string_new_len(builder->origin, (gssize)origin_bytes);
    move_names(names, &builder->classes);
    move_names(names, &builder->selectors);
    move_names(names, &builder->sites);
    g_autoptr(GBytes) bytes = surround(builder->events, tables, names);
    move_names(NULL, &builder->bodies);
    g_hash_table_unref(builder->step_indexes);
    g_free(builder->origin);
    if (!sound)
        g_propagate_error(error, builder->error);
    g_free(builder);
    return sound ? trace_from_payload(g_steal_pointer(&bytes), error) : NULL;
}
