/* What is kept of a log while it is read. Its last row may decide where its first class belongs, so
 * the trace is written only at the end: lineage.c makes the tree, methods.c gives out the methods,
 * and playback.c tells it all to the builder in order. A position is a count of lookups.
 * Mistakes are left in the builder. */
#pragma once

#include "recording/format/builder.h"
#include "recording/import/row.h"

/* What is known of one selector in one class. */
struct logged_method {
    /* The lookups that start at the class. All failures come first, since a class that loses a
     * method goes on as a copy. */
    uint32_t missing_until; /* Past the last failure, or 0. */
    uint32_t found_from;    /* The first success, or TRACE_NONE. */

    uint32_t from;        /* The first position of its own method, or TRACE_NONE if it has none. */
    uint32_t not_before;  /* Until then, a lookup from this class or below fails. */
    uint32_t passed_over; /* When a lookup first went past it to an owner above, or TRACE_NONE. */
};

/* One life of a class's name. */
struct logged_class {
    const char *name; /* In the trace. */
    bool is_freed;
    struct logged_class *superclass; /* The last that a row gave. */
    GHashTable *ancestors;           /* Every superclass and owner that a row gave. */
    GHashTable *methods;             /* By selector. */

    struct call_key key, first_key; /* The first is given if no other class had it before. */
    struct call_key mentioned_key;  /* From a row that is no lookup. */

    struct logged_class *parent;
    uint32_t last_flush; /* So far, in a pass over the marks. */
    uint32_t number;     /* In the log. */
    uint32_t index;      /* In the trace, once it is there. */
};

struct logged_selector {
    struct call_key key, mentioned_key;
    uint32_t index, methods_played;
};

/* A distinct lookup. */
struct logged_call {
    uint32_t site, selector;
    struct logged_class *cls, *owner; /* The owner may be NULL. */
    bool is_missing;
    uint32_t number, first_position;
    struct logged_method *history;
    uint32_t step, step_version; /* Its selector's `methods_played` at that step, plus one. */
};

/* What happens between lookups. */
struct mark {
    uint32_t position;
    uint32_t selector; /* Or TRACE_FLUSH, TRACE_FREE or TRACE_REKEY. */
    struct logged_class *cls;
    uint64_t key; /* For TRACE_REKEY. */
};

struct call_log {
    struct trace_builder *builder;
    GHashTable *classes_by_text; /* The latest of each name. */
    GHashTable *known_calls;
    GPtrArray *classes, *selectors, *calls; /* In order of appearance. */
    GArray *marks;
    GQueue chunks; /* Arrays of the numbers of calls, one for each lookup. */
    uint32_t position, links;

    bool has_class_keys, has_selector_keys;
    /* From each key that was ever used to the name that has it now, or NULL. */
    GHashTable *class_key_holders, *selector_key_holders;
    uint64_t spare_key;
};

static inline void log_mark(struct call_log *log, struct mark mark)
{
    g_array_append_val(log->marks, mark);
}

static inline bool log_has_keys(const struct call_log *log)
{
    return log->has_class_keys || log->has_selector_keys;
}

/* Keys, in keys.c. A VM's key is the one that it had at a lookup. */
void keys_take(struct call_log *log, const struct call *call, struct logged_class *cls,
               struct logged_selector *selector);
void keys_release(struct call_log *log, const struct logged_class *cls);
void keys_check_rounding(const struct call_log *log);
/* For what was never looked up: the key that another row mentioned if it is free, or a spare. */
uint64_t keys_stand_in(struct call_log *log, GHashTable *holders, struct call_key mentioned);

/* Sets every parent, and forgets the owners that are then not among a call's ancestors. Returns how
 * many links the tree does not hold. */
uint32_t lineage_arrange(struct call_log *log);

/* Makes the record if there is none. */
struct logged_method *method_of(const struct logged_class *cls, uint32_t selector);
void methods_place(struct call_log *log);
/* The class whose method a lookup finds at that position, or NULL. */
const struct logged_class *methods_search(const struct logged_call *call, uint32_t position);

void log_play_back(struct call_log *log);
