/* Gathers the distinct calls, works out a hierarchy in which each reaches its owner, and only then
 * writes the trace, so that every method is there from the start. */
#include "recording/import/calls.h"

#include "recording/format/builder.h"
#include "recording/import/lineage.h"

struct distinct_call {
    uint32_t site, selector;
    struct lineage *cls, *owner; /* The owner may be NULL. */
    uint32_t step;
};

struct call_log {
    struct trace_builder *builder;
    GHashTable *classes_by_name, *known_calls;
    GPtrArray *classes, *calls; /* In order of appearance. */
    GPtrArray *events;
};

static guint hash_call(const void *key)
{
    const struct distinct_call *call = key;
    return call->site * 0x9e3779b1U + call->selector * 0x85ebca6bU + g_direct_hash(call->cls) * 31 +
           g_direct_hash(call->owner);
}

static gboolean equal_calls(const void *first, const void *second)
{
    const struct distinct_call *one = first, *other = second;
    return one->site == other->site && one->selector == other->selector && one->cls == other->cls &&
           one->owner == other->owner;
}

struct call_log *call_log_new(void)
{
    const struct call_log log = {
        .builder = trace_builder_new(),
        .classes_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .known_calls = g_hash_table_new(hash_call, equal_calls),
        .classes = g_ptr_array_new_with_free_func(lineage_free),
        .calls = g_ptr_array_new_with_free_func(g_free),
        .events = g_ptr_array_new(),
    };
    return g_memdup2(&log, sizeof log);
}

static struct lineage *class_named(struct call_log *log, const char *text)
{
    if (!*text)
        return NULL;
    g_autofree char *name = trace_escape_name(text);
    struct lineage *cls = g_hash_table_lookup(log->classes_by_name, name);
    if (!cls) {
        cls = lineage_new(name);
        g_hash_table_insert(log->classes_by_name, cls->name, cls);
        g_ptr_array_add(log->classes, cls);
    }
    return cls;
}

bool call_log_add(struct call_log *log, struct call call, GError **error)
{
    if (!*call.site || !*call.cls || !*call.selector)
        return TRACE_REFUSE(error, "the %s is empty",
                            !*call.site  ? "site"
                            : !*call.cls ? "class"
                                         : "selector");
    g_autofree char *site = trace_escape_name(call.site);
    g_autofree char *selector = trace_escape_name(call.selector);
    struct distinct_call wanted = {.site = trace_builder_site(log->builder, site),
                                   .selector = trace_builder_selector(log->builder, selector),
                                   .cls = class_named(log, call.cls),
                                   .step = TRACE_NONE};
    wanted.owner = class_named(log, call.owner);
    if (!g_hash_table_contains(log->known_calls, &wanted)) {
        g_ptr_array_add(log->calls, g_memdup2(&wanted, sizeof wanted));
        g_hash_table_add(log->known_calls, log->calls->pdata[log->calls->len - 1]);
    }
    g_ptr_array_add(log->events, g_hash_table_lookup(log->known_calls, &wanted));
    return trace_within_limit(log->classes->len, TRACE_MAX_CLASSES, "classes", error) &&
           (!*call.superclass ||
            lineage_set_parent(wanted.cls, class_named(log, call.superclass), error));
}

static gint widest_owner_first(const void *first, const void *second)
{
    const struct distinct_call *one = *(void *const *)first, *other = *(void *const *)second;
    return (one->owner->heirs < other->owner->heirs) - (one->owner->heirs > other->owner->heirs);
}

/* An owner that serves more classes is taken to lie higher up. */
static bool place_owners(const struct call_log *log, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(hash_call, equal_calls, g_free, NULL);
    g_autoptr(GPtrArray) inherited = g_ptr_array_new();
    for (guint index = 0; index < log->calls->len; index++) {
        struct distinct_call *call = log->calls->pdata[index];
        const struct distinct_call pair = {.cls = call->cls, .owner = call->owner};
        if (call->owner && call->owner != call->cls &&
            g_hash_table_add(seen, g_memdup2(&pair, sizeof pair))) {
            call->owner->heirs++;
            g_ptr_array_add(inherited, call);
        }
    }
    g_ptr_array_sort(inherited, widest_owner_first);
    bool sound = true;
    for (guint index = 0; sound && index < inherited->len; index++) {
        const struct distinct_call *call = inherited->pdata[index];
        sound = lineage_add_ancestor(call->cls, call->owner, error);
    }
    for (guint index = 0; sound && index < log->classes->len; index++)
        sound = lineage_check_depth(log->classes->pdata[index], error);
    return sound;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the hierarchy, which has been checked.
static uint32_t define_class(struct trace_builder *builder, struct lineage *cls)
{
    if (cls && cls->index == TRACE_NONE)
        cls->index =
            trace_builder_define_class(builder, cls->name, define_class(builder, cls->parent));
    return cls ? cls->index : TRACE_NONE;
}

static void define_method(struct trace_builder *builder, struct lineage *owner, uint32_t selector)
{
    if (g_hash_table_add(owner->selectors, GUINT_TO_POINTER(selector)))
        trace_builder_set_method(builder, trace_side(owner->index, false), selector,
                                 trace_builder_body(builder, NULL));
}

static const struct lineage *search(const struct distinct_call *call)
{
    const struct lineage *cls = call->cls;
    while (cls && !g_hash_table_contains(cls->selectors, GUINT_TO_POINTER(call->selector)))
        cls = cls->parent;
    return cls;
}

static void define_everything(const struct call_log *log)
{
    for (guint index = 0; index < log->classes->len; index++)
        define_class(log->builder, log->classes->pdata[index]);
    for (guint index = 0; index < log->calls->len; index++) {
        const struct distinct_call *call = log->calls->pdata[index];
        if (call->owner)
            define_method(log->builder, call->owner, call->selector);
    }
    /* Apart, so that a method which is given to one class does not decide for its subclasses. */
    g_autoptr(GPtrArray) unowned = g_ptr_array_new();
    for (guint index = 0; index < log->calls->len; index++)
        if (!search(log->calls->pdata[index]))
            g_ptr_array_add(unowned, log->calls->pdata[index]);
    for (guint index = 0; index < unowned->len; index++) {
        const struct distinct_call *call = unowned->pdata[index];
        define_method(log->builder, call->cls, call->selector);
    }
}

/* Only a super send reaches a method that a nearer one hides. */
static void send_call(struct trace_builder *builder, struct distinct_call *call)
{
    if (call->step != TRACE_NONE) {
        trace_builder_repeat(builder, call->step);
        return;
    }
    const bool hidden = call->owner && search(call) != call->owner;
    const uint32_t start = trace_side((hidden ? call->owner : call->cls)->index, false);
    call->step =
        trace_builder_send(builder, (struct trace_step){hidden ? TRACE_SUPER : TRACE_SEND,
                                                        call->site, start, call->selector});
}

struct trace *call_log_finish(struct call_log *log, const char *origin, GError **error)
{
    struct trace_builder *builder = log->builder;
    g_autoptr(GError) problem = NULL;
    trace_builder_set_origin(builder, origin);
    if (place_owners(log, &problem))
        define_everything(log);
    else
        trace_builder_fail(builder, "%s", problem->message);
    for (guint index = 0; index < log->events->len && !trace_builder_failed(builder); index++)
        send_call(builder, log->events->pdata[index]);
    g_hash_table_unref(log->classes_by_name);
    g_hash_table_unref(log->known_calls);
    g_ptr_array_unref(log->classes);
    g_ptr_array_unref(log->calls);
    g_ptr_array_unref(log->events);
    g_free(log);
    return trace_builder_finish(builder, error);
}
