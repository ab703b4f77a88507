/* A trace named on the command line. */
#ifndef SENDLAB_CLI_TRACE_ARGUMENT_H
#define SENDLAB_CLI_TRACE_ARGUMENT_H

#include "recording/format/trace.h"

/* Loads a file, or the shipped trace-PROGRAM, or exits with the cause. */
struct trace *trace_from_argument(const char *argument);

void trace_save(const struct trace *trace, enum trace_form form, const char *path);

/* Replay times such sends as queries, which is seldom what a trace's author meant. */
void warn_if_unanswered(const struct trace *trace, const char *name);

#endif
