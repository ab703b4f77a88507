/* One map from (side, selector) to body, searched up the hierarchy. */
#include "recording/format/model.h"

struct trace_model {
    const struct trace *trace;
    GHashTable *methods; /* From a trace_pair to a place in `bodies`. */
    uint32_t bodies[];
};

struct trace_model *trace_model_new(const struct trace *trace)
{
    struct trace_model *model = g_malloc(sizeof *model + trace->change_count * sizeof(uint32_t));
    model->trace = trace;
    model->methods = g_hash_table_new(NULL, NULL);
    for (uint32_t index = 0; index < trace->change_count; index++) {
        model->bodies[index] = TRACE_NONE;
        const struct trace_change *change = &trace->changes[index];
        if (trace_sets_method(change))
            g_hash_table_insert(model->methods, trace_pair(change->side, change->selector),
                                &model->bodies[index]);
    }
    return model;
}

void trace_model_free(struct trace_model *model)
{
    g_hash_table_unref(model->methods);
    g_free(model);
}

uint32_t *trace_model_method(struct trace_model *model, const struct trace_change *change)
{
    return g_hash_table_lookup(model->methods, trace_pair(change->side, change->selector));
}

uint32_t trace_model_advance(struct trace_model *model, uint32_t first, uint32_t position)
{
    const struct trace *trace = model->trace;
    for (; first < trace->change_count && trace->changes[first].position <= position; first++)
        if (trace_sets_method(&trace->changes[first]))
            *trace_model_method(model, &trace->changes[first]) = trace->changes[first].body;
    return first;
}

/* A root metaclass inherits from its own class. */
static uint32_t parent_of(const struct trace *trace, uint32_t side)
{
    const uint32_t cls = trace_class_of(side), superclass = trace->superclasses[cls];
    if (superclass != TRACE_NONE)
        return trace_side(superclass, trace_is_meta(side));
    return trace_is_meta(side) ? trace_side(cls, false) : TRACE_NONE;
}

struct trace_answer trace_model_find(const struct trace_model *model, uint32_t side,
                                     uint32_t selector)
{
    uint32_t depth = 0;
    for (; side != TRACE_NONE; side = parent_of(model->trace, side), depth++) {
        const uint32_t *body = g_hash_table_lookup(model->methods, trace_pair(side, selector));
        if (body && *body != TRACE_NONE)
            return (struct trace_answer){*body, depth};
    }
    return (struct trace_answer){TRACE_NONE, depth};
}
