/* Which method a send should reach, worked out from a trace alone, with no runtime and no cache. */
#pragma once

#include "recording/format/trace.h"

struct trace_model;

struct trace_answer {
    uint32_t body;  /* TRACE_NONE for nil, or if no class has the method. */
    uint32_t depth; /* How many classes were searched in vain. */
};

/* A key for a table. The factor exceeds any selector, and stirs the low half, which GLib hashes. */
static inline void *trace_pair(uint32_t side, uint32_t selector)
{
    return GSIZE_TO_POINTER((uint64_t)side * 0x1000003d + selector);
}

/* The model starts with no methods, never allocates again, and must not outlive the trace. */
struct trace_model *trace_model_new(const struct trace *trace);
void trace_model_free(struct trace_model *model);

/* The body that the change's side itself has for its selector, to read or write: TRACE_NONE at
 * first. The change must be one of the trace's, and set a method. */
uint32_t *trace_model_method(struct trace_model *model, const struct trace_change *change);
/* Makes the changes from index `first` that come before the event at `position`. Returns the index
 * of the next. */
uint32_t trace_model_advance(struct trace_model *model, uint32_t first, uint32_t position);

struct trace_answer trace_model_find(const struct trace_model *model, uint32_t side,
                                     uint32_t selector);
