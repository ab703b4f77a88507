/* Gives out methods so that every send finds one and no missing lookup does.
 *
 * A change that the program did not make would cost a cache misses that it did not have. So a
 * method is there from the start unless the log shows that it came later, and then with a logged
 * change if there is one. */
#include "recording/import/log.h"

struct logged_method *method_of(const struct logged_class *cls, uint32_t selector)
{
    struct logged_method *method = g_hash_table_lookup(cls->methods, GUINT_TO_POINTER(selector));
    if (!method) {
        method = g_new(struct logged_method, 1);
        *method = (struct logged_method){
            .found_from = TRACE_NONE, .from = TRACE_NONE, .passed_over = TRACE_NONE};
        g_hash_table_insert(cls->methods, GUINT_TO_POINTER(selector), method);
    }
    return method;
}

const struct logged_class *methods_search(const struct logged_call *call, uint32_t position)
{
    for (const struct logged_class *cls = call->cls; cls; cls = cls->parent) {
        const struct logged_method *method =
            g_hash_table_lookup(cls->methods, GUINT_TO_POINTER(call->selector));
        if (method && method->from <= position)
            return cls;
    }
    return NULL;
}

static void forbid_early_methods(const struct logged_call *call)
{
    const uint32_t until = call->history->missing_until;
    for (const struct logged_class *cls = call->cls; cls; cls = cls->parent) {
        struct logged_method *method = method_of(cls, call->selector);
        if (method->not_before >= until)
            return;
        method->not_before = until;
    }
}

/* A change that a failure follows did not give the class a method, so it only flushes. */
static void take_change(struct mark *mark)
{
    struct logged_method *method = method_of(mark->cls, mark->selector);
    if (method->not_before > mark->position)
        mark->selector = TRACE_FLUSH;
    else
        method->from = MIN(method->from, mark->position);
}

static void note_passing(const struct logged_call *call)
{
    for (const struct logged_class *cls = call->cls; cls != call->owner; cls = cls->parent) {
        struct logged_method *method =
            g_hash_table_lookup(cls->methods, GUINT_TO_POINTER(call->selector));
        if (method)
            method->passed_over = MIN(method->passed_over, call->first_position);
    }
}

/* Sees that `owner` has the method in time for the call. */
static void provide(struct call_log *log, const struct logged_call *call,
                    struct logged_class *owner)
{
    struct logged_method *method = method_of(owner, call->selector);
    if (method->from <= call->first_position)
        return;
    uint32_t flush = 0;
    for (const struct logged_class *cls = call->cls; cls != owner->parent; cls = cls->parent)
        flush = MAX(flush, cls->last_flush);
    if (!method->not_before && flush <= method->passed_over)
        method->from = 0;
    else
        method->from = flush >= method->not_before ? flush : call->first_position;
    log_mark(log, (struct mark){method->from, call->selector, owner, 0});
}

static bool may_own(const struct logged_class *owner, const struct logged_call *call)
{
    /* This also makes the record that note_passing looks for. */
    return method_of(owner, call->selector)->not_before <= call->first_position;
}

/* Visits the calls in order, with each class's last flush up to date. */
static void provide_for(struct call_log *log, const GPtrArray *calls, guint logged_marks)
{
    for (guint index = 0; index < log->classes->len; index++)
        ((struct logged_class *)log->classes->pdata[index])->last_flush = 0;
    guint next = 0;
    for (guint index = 0; index < calls->len; index++) {
        const struct logged_call *call = calls->pdata[index];
        for (; next < logged_marks; next++) {
            const struct mark *mark = &g_array_index(log->marks, struct mark, next);
            if (mark->position > call->first_position)
                break;
            if (mark->selector == TRACE_FLUSH)
                mark->cls->last_flush = mark->position;
        }
        provide(log, call, call->owner ? call->owner : call->cls);
    }
}

static gint earliest_first(const void *first, const void *second)
{
    const struct mark *one = first, *other = second;
    return (one->position > other->position) - (one->position < other->position);
}

void methods_place(struct call_log *log)
{
    const guint logged_marks = log->marks->len;
    for (guint index = 0; index < log->calls->len; index++)
        if (((const struct logged_call *)log->calls->pdata[index])->is_missing)
            forbid_early_methods(log->calls->pdata[index]);
    for (guint index = 0; index < logged_marks; index++)
        if (g_array_index(log->marks, struct mark, index).selector < TRACE_REKEY)
            take_change(&g_array_index(log->marks, struct mark, index));

    g_autoptr(GPtrArray) owned = g_ptr_array_new();
    for (guint index = 0; index < log->calls->len; index++) {
        struct logged_call *call = log->calls->pdata[index];
        if (call->owner && may_own(call->owner, call))
            g_ptr_array_add(owned, call);
        else
            call->owner = NULL;
    }
    /* With keys, the count of misses matters more than which method a send reaches. */
    for (guint index = 0; !log_has_keys(log) && index < owned->len; index++)
        note_passing(owned->pdata[index]);
    provide_for(log, owned, logged_marks);

    /* Apart, so that a method which is given to one class does not decide for its subclasses. */
    g_autoptr(GPtrArray) unowned = g_ptr_array_new();
    for (guint index = 0; index < log->calls->len; index++) {
        struct logged_call *call = log->calls->pdata[index];
        if (!call->is_missing && !methods_search(call, call->first_position))
            g_ptr_array_add(unowned, call);
    }
    provide_for(log, unowned, logged_marks);
    g_array_sort(log->marks, earliest_first);
}
