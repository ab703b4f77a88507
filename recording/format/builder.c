/* Collects a trace's tables and joins them into a payload. */
#include "recording/format/builder.h"

#include "recording/format/payload.h"

#include <string.h>

struct names {
    const char *singular, *plural;
    uint32_t limit, count;
    bool are_escaped;
    GHashTable *indexes; /* By the text that was given. */
    GString *text;       /* Each name ends in NUL. */
    GArray *keys;
};

struct trace_builder {
    GError *error;
    char *origin;
    struct names classes, selectors, sites, bodies;
    GHashTable *step_indexes;
    GHashTable *lives; /* From each class name given out to the last number put after it. */
    GArray *superclasses, *steps, *changes, *events, *later_keys;
};

static struct names new_names(const char *singular, const char *plural, uint32_t limit,
                              bool are_escaped)
{
    return (struct names){singular,
                          plural,
                          limit,
                          0,
                          are_escaped,
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          g_string_new(NULL),
                          g_array_new(FALSE, FALSE, sizeof(uint64_t))};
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

struct trace_builder *trace_builder_new(enum trace_naming naming)
{
    const struct trace_builder builder = {
        .origin = g_strdup(""),
        .classes = new_names("class", "classes", TRACE_MAX_CLASSES, false),
        .selectors =
            new_names("selector", "selectors", TRACE_MAX_SELECTORS, naming == TRACE_ANY_TEXT),
        .sites = new_names("site", "sites", TRACE_MAX_SITES, naming == TRACE_ANY_TEXT),
        .bodies = new_names("change", "changes", TRACE_MAX_CHANGES, false),
        .step_indexes = g_hash_table_new_full(hash_step, equal_steps, g_free, NULL),
        .lives = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .superclasses = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .steps = g_array_new(FALSE, FALSE, sizeof(struct trace_step)),
        .changes = g_array_new(FALSE, FALSE, sizeof(struct trace_change)),
        .events = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .later_keys = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
    };
    return g_memdup2(&builder, sizeof builder);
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

bool trace_builder_allows(struct trace_builder *builder, size_t count, uint32_t limit,
                          const char *what)
{
    return !builder->error && trace_within_limit(count, limit, what, &builder->error);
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

static uint32_t intern(struct trace_builder *builder, struct names *names, const char *text)
{
    const uint32_t index = find_index(names->indexes, text);
    if (index != TRACE_NONE)
        return index;
    g_autofree char *name = names->are_escaped ? trace_escape_name(text) : g_strdup(text);
    if (!trace_builder_allows(builder, names->count + 1, names->limit, names->plural) ||
        !trace_builder_allows(builder, names->text->len + 1, TRACE_MAX_ALL_NAME_BYTES,
                              "bytes of names") ||
        !trace_check_name(name, &builder->error))
        return 0;
    g_hash_table_insert(names->indexes, g_strdup(text), GUINT_TO_POINTER(names->count + 1));
    g_string_append_len(names->text, name, (gssize)strlen(name) + 1);
    return names->count++;
}

uint32_t trace_builder_selector(struct trace_builder *builder, const char *name)
{
    return intern(builder, &builder->selectors, name);
}

uint32_t trace_builder_site(struct trace_builder *builder, const char *name)
{
    return intern(builder, &builder->sites, name);
}

uint32_t trace_builder_body(struct trace_builder *builder, const char *name)
{
    return name ? intern(builder, &builder->bodies, name) : builder->bodies.count++;
}

void trace_builder_change(struct trace_builder *builder, uint32_t side, uint32_t selector,
                          uint32_t body)
{
    const struct trace_change change = {builder->events->len, side, selector, body};
    if (trace_builder_allows(builder, builder->changes->len + 1, TRACE_MAX_CHANGES, "changes"))
        g_array_append_val(builder->changes, change);
}

uint32_t trace_builder_define_class(struct trace_builder *builder, const char *name,
                                    uint32_t superclass)
{
    const uint32_t cls = intern(builder, &builder->classes, name);
    if (cls != builder->superclasses->len)
        trace_builder_fail(builder, "class %s is defined twice", name);
    g_array_append_val(builder->superclasses, superclass);
    trace_builder_change(builder, trace_side(cls, false), TRACE_NONE, TRACE_NONE);
    return cls;
}

static void require_keys(struct trace_builder *builder, const struct names *names, uint32_t count)
{
    if (builder->error || names->keys->len >= count)
        return;
    const char *name = names->text->str;
    for (uint32_t index = 0; index < names->keys->len; index++)
        name += strlen(name) + 1;
    trace_builder_fail(builder, "%s %s has no key, though another has", names->singular, name);
}

void trace_builder_key_class(struct trace_builder *builder, uint32_t cls, uint64_t key)
{
    require_keys(builder, &builder->classes, cls);
    const bool is_later = cls < builder->classes.keys->len;
    if (is_later)
        trace_builder_change(builder, trace_side(cls, false), TRACE_REKEY,
                             builder->later_keys->len);
    g_array_append_val(is_later ? builder->later_keys : builder->classes.keys, key);
}

void trace_builder_key_selector(struct trace_builder *builder, uint32_t selector, uint64_t key)
{
    require_keys(builder, &builder->selectors, selector);
    if (selector >= builder->selectors.keys->len)
        g_array_append_val(builder->selectors.keys, key);
    else if (g_array_index(builder->selectors.keys, uint64_t, selector) != key)
        trace_builder_fail(builder, "the selector already has another key");
}

const char *trace_builder_name_class(struct trace_builder *builder, const char *text)
{
    char *stem = trace_escape_name(text), *name = g_strdup(stem);
    uint32_t life = MAX(1, GPOINTER_TO_UINT(g_hash_table_lookup(builder->lives, stem)));
    while (g_hash_table_contains(builder->lives, name)) {
        g_free(name);
        name = g_strdup_printf("%s~%u", stem, ++life);
    }
    g_hash_table_insert(builder->lives, name, NULL);
    g_hash_table_insert(builder->lives, stem, GUINT_TO_POINTER(life));
    if (!builder->error && trace_check_name(name, &builder->error))
        trace_builder_allows(builder, g_hash_table_size(builder->lives), TRACE_MAX_CLASSES,
                             "classes");
    return name;
}

uint32_t trace_builder_find_class(struct trace_builder *builder, const char *name)
{
    const uint32_t cls = find_index(builder->classes.indexes, name);
    if (cls == TRACE_NONE && !builder->error && trace_check_name(name, &builder->error))
        trace_builder_fail(builder, "class %s has not been defined", name);
    return cls;
}

uint32_t trace_builder_position(const struct trace_builder *builder)
{
    return builder->events->len;
}

void trace_builder_repeat(struct trace_builder *builder, uint32_t step)
{
    if (trace_builder_allows(builder, builder->events->len + 1, TRACE_MAX_EVENTS, "sends"))
        g_array_append_val(builder->events, step);
}

uint32_t trace_builder_send(struct trace_builder *builder, struct trace_step step)
{
    uint32_t index = find_index(builder->step_indexes, &step);
    if (index == TRACE_NONE &&
        trace_builder_allows(builder, builder->steps->len + 1, TRACE_MAX_STEPS, "distinct sends")) {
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
    GArray *class_keys = builder->classes.keys, *selector_keys = builder->selectors.keys;
    require_keys(builder, &builder->classes, class_keys->len ? builder->classes.count : 0);
    require_keys(builder, &builder->selectors, selector_keys->len ? builder->selectors.count : 0);
    bool is_plain = !class_keys->len && !selector_keys->len;
    for (guint index = 0; index < builder->changes->len; index++) {
        struct trace_change *change = &g_array_index(builder->changes, struct trace_change, index);
        is_plain &= change->selector == TRACE_NONE || trace_sets_method(change);
        if (change->selector == TRACE_REKEY)
            change->body += builder->classes.count;
    }
    g_array_append_vals(class_keys, builder->later_keys->data, builder->later_keys->len);
    return is_plain ? 1 : 2;
}

static void free_builder(struct trace_builder *builder)
{
    const struct names all[] = {builder->classes, builder->selectors, builder->sites,
                                builder->bodies};
    for (size_t index = 0; index < G_N_ELEMENTS(all); index++) {
        g_hash_table_unref(all[index].indexes);
        g_string_free(all[index].text, TRUE);
        g_array_unref(all[index].keys);
    }
    g_array_unref(builder->later_keys);
    g_hash_table_unref(builder->step_indexes);
    g_hash_table_unref(builder->lives);
    g_free(builder->origin);
    g_free(builder);
}

struct trace *trace_builder_finish(struct trace_builder *builder, GError **error)
{
    g_autoptr(GString) names =
        g_string_new_len(builder->origin, (gssize)strlen(builder->origin) + 1);
    const GString *const texts[] = {builder->classes.text, builder->selectors.text,
                                    builder->sites.text};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
        g_string_append_len(names, texts[index]->str, (gssize)texts[index]->len);
    const struct trace_header header = {TRACE_MAGIC,
                                        settle_keys(builder),
                                        builder->classes.count,
                                        builder->selectors.count,
                                        builder->sites.count,
                                        builder->steps->len,
                                        builder->changes->len,
                                        builder->events->len,
                                        (uint32_t)names->len};
    const struct trace_key_counts keys = {builder->classes.keys->len, builder->selectors.keys->len};
    size_t size = 0;
    const bool sound = !builder->error && trace_payload_size(&header, keys, &size, &builder->error);
    g_autoptr(GString) tables = g_string_new_len((const char *)&header, sizeof header);
    if (header.version > 1)
        g_string_append_len(tables, (const char *)&keys, sizeof keys);
    move_table(tables, g_array_ref(builder->classes.keys));
    move_table(tables, g_array_ref(builder->selectors.keys));
    move_table(tables, builder->superclasses);
    move_table(tables, builder->steps);
    move_table(tables, builder->changes);
    g_autoptr(GBytes) bytes = surround(builder->events, tables, names);
    if (!sound)
        g_propagate_error(error, builder->error);
    free_builder(builder);
    return sound ? trace_from_payload(g_steal_pointer(&bytes), error) : NULL;
}
