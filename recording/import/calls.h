/* Makes a trace of a plain log of calls, which says nothing of when classes and methods came. */
#pragma once

#include "recording/format/trace.h"

/* Any text will do for a name. The last two are empty if they are not known. */
struct call {
    const char *site, *cls, *selector;
    const char *owner;      /* The class that has the method. */
    const char *superclass; /* Of `cls`. */
};

struct call_log;

struct call_log *call_log_new(void);
/* Refuses a call that lacks a name or contradicts an earlier one. */
bool call_log_add(struct call_log *log, struct call call, GError **error);
/* Frees the log. */
struct trace *call_log_finish(struct call_log *log, const char *origin, GError **error);
