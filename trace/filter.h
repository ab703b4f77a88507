/* Part of a trace, so that its sends and its queries can be timed apart. */
#ifndef SENDLAB_TRACE_FILTER_H
#define SENDLAB_TRACE_FILTER_H

#include "trace/trace.h"

/* A new trace with only the queries, or with all but them, and with every change in its place. */
struct trace *trace_filter(const struct trace *trace, bool queries, GError **error);

#endif
