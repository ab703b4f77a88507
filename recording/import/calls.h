/* Makes a trace of a log of lookups, row by row. docs/importing.md says what the rows mean. */
#pragma once

#include "recording/format/trace.h"

enum call_event { CALL_SEND, CALL_MISSING, CALL_CHANGE, CALL_FREE, CALL_EVENTS };

struct call_key {
    bool is_given;
    uint64_t value;
};

/* Any text will do for a name, and what is not known is empty. */
struct call {
    enum call_event event;
    const char *site, *cls, *selector;
    const char *owner;      /* The class that has the method. */
    const char *superclass; /* Of `cls`. */
    struct call_key class_key, selector_key;
};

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
