/* Tells the builder what happened, in order, and frees the log's lookups as it goes. */
#include "recording/import/log.h"

/* Every class is there from the start, so one whose key is another's until later has a stand-in. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the hierarchy, which has been checked.
static uint32_t define_class(struct call_log *log, struct logged_class *cls)
{
    if (!cls || cls->index != TRACE_NONE)
        return cls ? cls->index : TRACE_NONE;
    cls->index =
        trace_builder_define_class(log->builder, cls->name, define_class(log, cls->parent));
    if (log->has_class_keys)
        trace_builder_key_class(log->builder, cls->index,
                                cls->first_key.is_given ? cls->first_key.value
                                                        : keys_stand_in(log, log->class_key_holders,
                                                                        cls->mentioned_key));
    return cls->index;
}

static void play_mark(const struct call_log *log, const struct mark *mark)
{
    uint32_t body = TRACE_NONE;
    if (mark->selector < TRACE_REKEY) {
        body = trace_builder_body(log->builder, NULL);
        ((struct logged_selector *)log->selectors->pdata[mark->selector])->methods_played++;
    }
    if (mark->selector == TRACE_REKEY)
        trace_builder_key_class(log->builder, mark->cls->index, mark->key);
    else
        trace_builder_change(log->builder, trace_side(mark->cls->index, false), mark->selector,
                             body);
}

/* Only a super send reaches a method that a nearer one hides. A log with keys says which class the
 * VM's cache was asked about, so there the class stays. */
static void play_call(const struct call_log *log, struct logged_call *call, uint32_t position)
{
    const struct logged_selector *selector = log->selectors->pdata[call->selector];
    if (call->step_version > selector->methods_played) {
        trace_builder_repeat(log->builder, call->step);
        return;
    }
    const bool hidden =
        call->owner && !log_has_keys(log) && methods_search(call, position) != call->owner;
    const uint32_t start = trace_side((hidden ? call->owner : call->cls)->index, false);
    const struct trace_step step = {hidden ? TRACE_SUPER : TRACE_SEND, call->site, start,
                                    call->selector};
    call->step = trace_builder_send(log->builder, step);
    call->step_version = selector->methods_played + 1;
}

static void play_opening(struct call_log *log)
{
    for (guint index = 0; log->has_selector_keys && index < log->selectors->len; index++) {
        const struct logged_selector *selector = log->selectors->pdata[index];
        trace_builder_key_selector(
            log->builder, selector->index,
            selector->key.is_given
                ? selector->key.value
                : keys_stand_in(log, log->selector_key_holders, selector->mentioned_key));
    }
    for (guint index = 0; index < log->classes->len; index++)
        define_class(log, log->classes->pdata[index]);
}

void log_play_back(struct call_log *log)
{
    play_opening(log);
    const struct mark *marks = (const void *)log->marks->data;
    uint32_t position = 0, next = 0;
    while (log->chunks.length) {
        g_autoptr(GArray) chunk = g_queue_pop_head(&log->chunks);
        for (guint index = 0; index < chunk->len; index++, position++) {
            while (next < log->marks->len && marks[next].position == position)
                play_mark(log, &marks[next++]);
            play_call(log, log->calls->pdata[g_array_index(chunk, uint32_t, index)], position);
        }
    }
    while (next < log->marks->len)
        play_mark(log, &marks[next++]);
}
