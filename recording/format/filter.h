/* Part of a trace, so that it can be timed apart from the rest. */
#ifndef RECORDING_FORMAT_FILTER_H
#define RECORDING_FORMAT_FILTER_H

#include "recording/format/trace.h"

/* The halves take turns in eighths, so that each has some of every phase of the program. */
enum trace_part { TRACE_ALL_BUT_QUERIES, TRACE_QUERIES, TRACE_ODD_EIGHTHS, TRACE_EVEN_EIGHTHS };

/* A new trace with only those events, and with every change in its place. */
struct trace *trace_filter(const struct trace *trace, enum trace_part part, GError **error);

#endif
