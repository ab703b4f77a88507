/* Makes a trace of a log of lookups, row by row. docs/your-vm.md says what the rows mean. */
#pragma once

#include "recording/format/trace.h"
#include "recording/import/row.h"

struct call_log;

/* Enough to add the same lookup again without its text. Zeros stand for none. */
struct call_receipt {
    const struct logged_call *call;
    const struct logged_class *superclass;
    uint64_t class_key;
};

struct call_log *call_log_new(void);
/* Refuses a row that lacks a name, contradicts an earlier one or passes a limit. */
bool call_log_add(struct call_log *log, const struct call *call, struct call_receipt *receipt,
                  GError **error);
/* Returns false if the row may now mean something else, and must be added anew. */
bool call_log_repeat(struct call_log *log, const struct call_receipt *receipt);
/* Frees the log. Counts in `unplaced` the owners and superclasses that one tree could not hold. */
struct trace *call_log_finish(struct call_log *log, const char *origin, uint32_t *unplaced,
                              GError **error);
