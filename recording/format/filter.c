/* Selectors, classes and bodies keep their numbers; sites and steps are numbered afresh. */
#include "recording/format/builder.h"

static void copy_change(struct trace_builder *builder, const struct trace *trace,
                        const struct trace_change *change)
{
    const uint32_t cls = trace_class_of(change->side);
    if (change->selector == TRACE_NONE) {
        trace_builder_define_class(builder, trace->class_names[cls], trace->superclasses[cls]);
        if (trace->class_keys)
            trace_builder_key_class(builder, cls, trace->class_keys[cls]);
    } else if (change->selector == TRACE_REKEY) {
        trace_builder_key_class(builder, cls, trace->class_keys[change->body]);
    } else {
        trace_builder_change(builder, change->side, change->selector, change->body);
    }
}

static bool is_in(const struct trace *trace, uint32_t position, enum trace_part part)
{
    if (part == TRACE_ODD_EIGHTHS || part == TRACE_EVEN_EIGHTHS)
        return UINT64_C(8) * position / trace->event_count % 2 == (part == TRACE_EVEN_EIGHTHS);
    return (trace->steps[trace->events[position]].kind == TRACE_RESPONDS) ==
           (part == TRACE_QUERIES);
}

struct trace *trace_filter(const struct trace *trace, enum trace_part part, GError **error)
{
    struct trace_builder *builder = trace_builder_new(TRACE_NAMES);
    trace_builder_set_origin(builder, trace->origin);
    for (uint32_t selector = 0; selector < trace->selector_count; selector++) {
        trace_builder_selector(builder, trace->selector_names[selector]);
        if (trace->selector_keys)
            trace_builder_key_selector(builder, selector, trace->selector_keys[selector]);
    }
    g_autofree uint32_t *copies = g_new0(uint32_t, trace->step_count); /* New steps, plus one. */
    uint32_t change = 0, kept = 0;
    for (uint32_t position = 0; position < trace->event_count; position++) {
        while (change < trace->change_count && trace->changes[change].position == position)
            copy_change(builder, trace, &trace->changes[change++]);
        const uint32_t index = trace->events[position];
        struct trace_step step = trace->steps[index];
        if (!is_in(trace, position, part))
            continue;
        kept++;
        if (copies[index]) {
            trace_builder_repeat(builder, copies[index] - 1);
        } else {
            step.site = trace_builder_site(builder, trace->site_names[step.site]);
            copies[index] = trace_builder_send(builder, step) + 1;
        }
    }
    while (change < trace->change_count)
        copy_change(builder, trace, &trace->changes[change++]);
    if (!kept)
        trace_builder_fail(builder, "the trace has no %s",
                           part == TRACE_QUERIES ? "queries" : "sends");
    return trace_builder_finish(builder, error);
}
