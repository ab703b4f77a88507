/* Part of a trace, so that it can be timed apart from the rest. */
#ifndef SENDLAB_TRACE_FILTER_H
#define SENDLAB_TRACE_FILTER_H

#include "trace/trace.h"

/* The halves take turns in eighths, so that each has some of every phase of the program. */
enum trace_part { TRACE_ALL_BUT_QUERIES, TRACE_QUERIES, TRACE_ODD_EIGHTHS, TRACE_EVEN_EIGHTHS };

/* A new trace with only those events, and with every change in its place. */
struct trace *trace_filter(const struct trace *trace, enum trace_part part, GError **error);

#endif
