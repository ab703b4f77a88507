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
    g_hash_table_unref(cls->histories);
    g_hash_table_unref(cls->methods);
    g_free(cls->name);
    g_free(cls);
}

struct call_log *call_log_new(void)
{
    const struct call_log log = {
        .builder = trace_builder_new(),
        .sites_by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .selectors_by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .classes_by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .class_names = g_hash_table_new(g_str_hash, g_str_equal),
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
    log_mark(log, (struct mark){MARK_FREE, log->position, cls, 0});
}

static struct logged_call *distinct_call(struct call_log *log, struct logged_call wanted)
{
    struct logged_call *call = g_hash_table_lookup(log->known_calls, &wanted);
    if (call)
        return call;
    call = g_memdup2(&wanted, sizeof wanted);
    call->number = log->calls->len;
    call->first_position = log->position;
    call->history = g_hash_table_lookup(call->cls->histories, GUINT_TO_POINTER(call->selector));
    if (!call->history) {
        call->history = g_memdup2(&(struct lookup_history){0, TRACE_NONE}, sizeof *call->history);
        g_hash_table_insert(call->cls->histories, GUINT_TO_POINTER(call->selector), call->history);
    }
    add_ancestor(log, call->cls, call->owner);
    g_ptr_array_add(log->calls, call);
    g_hash_table_add(log->known_calls, call);
    return call;
}

/* No runtime can take a method back, so a class that has lost one goes on as a copy without it. */
static struct logged_class *class_without(struct call_log *log, struct logged_class *cls,
                                          const char *text, uint32_t selector)
{
    const struct lookup_history *history =
        g_hash_table_lookup(cls->histories, GUINT_TO_POINTER(selector));
    if (!history || history->found_from == TRACE_NONE)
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
    if (!keys_take(log, call, cls, selector, error))
        return false;
    if (call->event == CALL_FREE) {
        end_life(log, cls);
    } else if (call->event == CALL_CHANGE) {
        log_mark(log, (struct mark){selector ? MARK_METHOD : MARK_FLUSH, log->position, cls,
                                    selector ? selector->index : 0});
    } else {
        const struct logged_call wanted = {log_site(log, call->site), selector->index, cls, owner,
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
    GHashTable *const tables[] = {
        log->sites_by_text, log->selectors_by_text, log->classes_by_text,     log->class_names,
        log->known_calls,   log->class_key_holders, log->selector_key_holders};
    for (size_t index = 0; index < G_N_ELEMENTS(tables); index++)
        g_hash_table_unref(tables[index]);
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
    g_autoptr(GError) problem = NULL;
    trace_builder_set_origin(builder, origin);
    if (keys_check_rounding(log, &problem) && lineage_arrange(log, unplaced, &problem)) {
        methods_place(log);
        log_play_back(log);
    } else {
        trace_builder_fail(builder, "%s", problem->message);
    }
    free_log(log);
    return trace_builder_finish(builder, error);
}
