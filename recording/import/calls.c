/* Takes the rows of a log. A repeated lookup costs four bytes. */
#include "recording/import/calls.h"

#include "recording/import/log.h"

/* Large enough that freeing one gives its memory back to the system. */
enum { CHUNK_LOOKUPS = 1 << 24 };

static guint hash_call(const void *key)
{
    const struct logged_call *call = key;
    return call->site * 0x9e3779b1U + call->selector * 0x85ebca6bU +
           call->cls->number * 0xc2b2ae35U + g_direct_hash(call->owner);
}

static gboolean equal_calls(const void *first, const void *second)
{
    const struct logged_call *one = first, *other = second;
    return one->site == other->site && one->selector == other->selector && one->cls == other->cls &&
           one->owner == other->owner && one->is_missing == other->is_missing;
}

static void free_class(void *class_to_free)
{
    struct logged_class *cls = class_to_free;
    g_hash_table_unref(cls->ancestors);
    g_hash_table_unref(cls->methods);
    g_free(cls);
}

struct call_log *call_log_new(void)
{
    const struct call_log log = {
        .builder = trace_builder_new(TRACE_ANY_TEXT),
        .classes_by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .known_calls = g_hash_table_new(hash_call, equal_calls),
        .classes = g_ptr_array_new_with_free_func(free_class),
        .selectors = g_ptr_array_new_with_free_func(g_free),
        .calls = g_ptr_array_new_with_free_func(g_free),
        .marks = g_array_new(FALSE, FALSE, sizeof(struct mark)),
        .class_key_holders = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .selector_key_holders = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
    };
    return g_memdup2(&log, sizeof log);
}

static struct logged_selector *log_selector(const struct call_log *log, const char *text)
{
    if (!*text)
        return NULL;
    const struct logged_selector fresh = {.index = trace_builder_selector(log->builder, text)};
    if (fresh.index == log->selectors->len)
        g_ptr_array_add(log->selectors, g_memdup2(&fresh, sizeof fresh));
    return log->selectors->pdata[fresh.index];
}

static struct logged_class *log_class(const struct call_log *log, const char *text)
{
    struct logged_class *cls = g_hash_table_lookup(log->classes_by_text, text);
    if (!*text || (cls && !cls->is_freed))
        return cls;
    cls = g_new(struct logged_class, 1);
    *cls = (struct logged_class){.name = trace_builder_name_class(log->builder, text),
                                 .ancestors = g_hash_table_new(NULL, NULL),
                                 .methods = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                 .number = log->classes->len,
                                 .index = TRACE_NONE};
    g_hash_table_insert(log->classes_by_text, g_strdup(text), cls);
    g_ptr_array_add(log->classes, cls);
    return cls;
}

static void add_ancestor(struct call_log *log, const struct logged_class *cls,
                         struct logged_class *ancestor)
{
    if (ancestor && ancestor != cls)
        log->links += (uint32_t)g_hash_table_add(cls->ancestors, ancestor);
}

static void set_superclass(struct call_log *log, struct logged_class *cls,
                           struct logged_class *superclass)
{
    if (superclass && superclass != cls->superclass) {
        cls->superclass = superclass;
        add_ancestor(log, cls, superclass);
    }
}

static void end_life(struct call_log *log, struct logged_class *cls)
{
    cls->is_freed = true;
    keys_release(log, cls);
    log_mark(log, (struct mark){log->position, TRACE_FREE, cls, 0});
}

static struct logged_call *distinct_call(struct call_log *log, struct logged_call wanted)
{
    struct logged_call *call = g_hash_table_lookup(log->known_calls, &wanted);
    if (call)
        return call;
    call = g_memdup2(&wanted, sizeof wanted);
    call->number = log->calls->len;
    call->first_position = log->position;
    call->history = method_of(call->cls, call->selector);
    add_ancestor(log, call->cls, call->owner);
    g_ptr_array_add(log->calls, call);
    g_hash_table_add(log->known_calls, call);
    return call;
}

/* No runtime can take a method back, so a class that has lost one goes on as a copy without it. */
static struct logged_class *class_without(struct call_log *log, struct logged_class *cls,
                                          const char *text, uint32_t selector)
{
    if (method_of(cls, selector)->found_from == TRACE_NONE)
        return cls;
    end_life(log, cls);
    struct logged_class *copy = log_class(log, text);
    set_superclass(log, copy, cls->superclass);
    return copy;
}

static void add_lookup(struct call_log *log, const struct logged_call *call)
{
    if (call->is_missing)
        call->history->missing_until = log->position + 1;
    else
        call->history->found_from = MIN(call->history->found_from, log->position);
    if (log->position++ % CHUNK_LOOKUPS == 0)
        g_queue_push_tail(&log->chunks, g_array_new(FALSE, FALSE, sizeof(uint32_t)));
    g_array_append_vals(g_queue_peek_tail(&log->chunks), &call->number, 1);
}

static bool check_cells(const struct call *call, GError **error)
{
    const bool is_lookup = call->event <= CALL_MISSING;
    if (!*call->cls || (is_lookup && (!*call->site || !*call->selector)))
        return TRACE_REFUSE(error, "the %s is empty",
                            !*call->cls    ? "class"
                            : !*call->site ? "site"
                                           : "selector");
    if (call->event == CALL_MISSING && *call->owner)
        return TRACE_REFUSE(error, "a missing method cannot have the owner %s", call->owner);
    if (call->event == CALL_FREE && *call->selector)
        return TRACE_REFUSE(error,
                            "a free is of a whole class, but this one has the selector %s; "
                            "log the removal of a method as a change",
                            call->selector);
    return true;
}

static bool check_limits(const struct call_log *log, GError **error)
{
    const GError *mistake = trace_builder_failed(log->builder);
    if (mistake)
        return TRACE_REFUSE(error, "%s", mistake->message);
    return trace_within_limit(log->position, TRACE_MAX_EVENTS, "sends", error) &&
           trace_within_limit(log->calls->len, TRACE_MAX_STEPS, "distinct sends", error) &&
           trace_within_limit(log->marks->len, TRACE_MAX_CHANGES, "changes", error) &&
           trace_within_limit(log->links, TRACE_MAX_CHANGES, "links between classes", error);
}

bool call_log_add(struct call_log *log, const struct call *call, struct call_receipt *receipt,
                  GError **error)
{
    *receipt = (struct call_receipt){0};
    if (!check_cells(call, error))
        return false;
    struct logged_selector *selector = log_selector(log, call->selector);
    struct logged_class *cls = log_class(log, call->cls);
    if (call->event == CALL_MISSING)
        cls = class_without(log, cls, call->cls, selector->index);
    struct logged_class *owner = call->event == CALL_SEND ? log_class(log, call->owner) : NULL;
    /* A collector may free a superclass first, and naming it then must not bring it back. */
    if (call->event != CALL_FREE)
        set_superclass(log, cls, log_class(log, call->superclass));
    keys_take(log, call, cls, selector);
    if (call->event == CALL_FREE) {
        end_life(log, cls);
    } else if (call->event == CALL_CHANGE) {
        log_mark(log,
                 (struct mark){log->position, selector ? selector->index : TRACE_FLUSH, cls, 0});
    } else {
        const struct logged_call wanted = {trace_builder_site(log->builder, call->site),
                                           selector->index, cls, owner,
                                           .is_missing = call->event == CALL_MISSING};
        *receipt =
            (struct call_receipt){distinct_call(log, wanted), cls->superclass, cls->key.value};
        add_lookup(log, receipt->call);
    }
    return check_limits(log, error);
}

static bool is_gone(const struct logged_class *cls)
{
    return cls && cls->is_freed;
}

bool call_log_repeat(struct call_log *log, const struct call_receipt *receipt)
{
    const struct logged_call *call = receipt->call;
    if (!call || log->position == TRACE_MAX_EVENTS || call->cls->is_freed || is_gone(call->owner) ||
        is_gone(receipt->superclass) || call->cls->superclass != receipt->superclass ||
        call->cls->key.value != receipt->class_key ||
        (call->is_missing && call->history->found_from != TRACE_NONE))
        return false;
    add_lookup(log, call);
    return true;
}

static void free_log(struct call_log *log)
{
    g_hash_table_unref(log->classes_by_text);
    g_hash_table_unref(log->known_calls);
    g_hash_table_unref(log->class_key_holders);
    g_hash_table_unref(log->selector_key_holders);
    g_ptr_array_unref(log->classes);
    g_ptr_array_unref(log->selectors);
    g_ptr_array_unref(log->calls);
    g_array_unref(log->marks);
    g_queue_clear_full(&log->chunks, (GDestroyNotify)g_array_unref);
    g_free(log);
}

struct trace *call_log_finish(struct call_log *log, const char *origin, uint32_t *unplaced,
                              GError **error)
{
    struct trace_builder *builder = log->builder;
    trace_builder_set_origin(builder, origin);
    keys_check_rounding(log);
    *unplaced = lineage_arrange(log);
    if (!trace_builder_failed(builder)) {
        methods_place(log);
        log_play_back(log);
    }
    free_log(log);
    return trace_builder_finish(builder, error);
}
