/* Tells the builder what happened, in order, and frees the log's lookups as it goes. */
#include "recording/import/log.h"

struct known_step {
    uint32_t index;
    uint32_t version; /* Of its selector when it was worked out, plus one. */
};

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

static void play_mark(const struct call_log *log, const struct mark *mark, uint32_t *versions)
{
    const uint32_t cls = mark->cls->index;
    switch (mark->kind) {
    case MARK_METHOD:
        trace_builder_set_method(log->builder, trace_side(cls, false), (uint32_t)mark->value,
                                 trace_builder_body(log->builder, NULL));
        versions[mark->value]++;
        break;
    case MARK_FLUSH:
        trace_builder_flush(log->builder, trace_side(cls, false));
        break;
    case MARK_FREE:
        trace_builder_free_class(log->builder, cls);
        break;
    case MARK_KEY:
        trace_builder_key_class(log->builder, cls, mark->value);
        break;
    }
}

/* Only a super send reaches a method that a nearer one hides. A log with keys says which class the
 * VM's cache was asked about, so there the class stays. */
static uint32_t send_anew(const struct call_log *log, const struct logged_call *call,
                          uint32_t position)
{
    const bool hidden =
        call->owner && !log_has_keys(log) && methods_search(call, position) != call->owner;
    const uint32_t start = trace_side((hidden ? call->owner : call->cls)->index, false);
    return trace_builder_send(log->builder, (struct trace_step){hidden ? TRACE_SUPER : TRACE_SEND,
                                                                call->site, start, call->selector});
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

/* Returns the index of the first mark after `position`. */
static guint play_marks(const struct call_log *log, guint next, uint32_t position,
                        uint32_t *versions)
{
    for (; next < log->marks->len &&
           g_array_index(log->marks, struct mark, next).position == position;
         next++)
        play_mark(log, &g_array_index(log->marks, struct mark, next), versions);
    return next;
}

void log_play_back(struct call_log *log)
{
    play_opening(log);
    struct known_step *steps = g_new0(struct known_step, log->calls->len);
    uint32_t *versions = g_new0(uint32_t, log->selectors->len + 1);
    uint32_t position = 0;
    guint mark = 0;
    while (log->chunks.length) {
        GArray *chunk = g_queue_pop_head(&log->chunks);
        for (guint index = 0; index < chunk->len; index++, position++) {
            mark = play_marks(log, mark, position, versions);
            const struct logged_call *call =
                log->calls->pdata[g_array_index(chunk, uint32_t, index)];
            const uint32_t version = versions[call->selector] + 1;
            if (steps[call->number].version == version)
                trace_builder_repeat(log->builder, steps[call->number].index);
            else
                steps[call->number] = (struct known_step){send_anew(log, call, position), version};
        }
        g_array_unref(chunk);
    }
    play_marks(log, mark, position, versions);
    g_free(steps);
    g_free(versions);
}
