/* A trace: the classes of one run of a program, its sends, and its changes in between.
 *
 * Programs repeat themselves, so each distinct send is stored once, as a step, and an event is the
 * index of a step. docs/traces.md gives the file formats. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define TRACE_NONE UINT32_MAX

/* In place of a change's selector. */
#define TRACE_FLUSH (TRACE_NONE - 1) /* Any method of the side may now be another. */
#define TRACE_FREE (TRACE_NONE - 2)  /* The class is gone, and no later event starts at it. */
#define TRACE_REKEY (TRACE_NONE - 3) /* The class's key is now `class_keys[body]`. */

enum {
    TRACE_VERSION = 2, /* The newest. A trace is written in the oldest that can hold it. */

    TRACE_MAX_EVENTS = 500000000,
    TRACE_MAX_STEPS = 4000000,
    TRACE_MAX_CHANGES = 4000000,
    TRACE_MAX_CLASSES = 100000,
    TRACE_MAX_SELECTORS = 1000000,
    TRACE_MAX_SITES = 1000000,
    TRACE_MAX_DEPTH = 256,
    TRACE_MAX_NAME_BYTES = 1024,
    TRACE_MAX_ALL_NAME_BYTES = 256 << 20,
};

enum trace_kind { TRACE_SEND, TRACE_SUPER, TRACE_RESPONDS, TRACE_NIL, TRACE_KINDS };

/* A side is a class or its metaclass. */
static inline uint32_t trace_side(uint32_t cls, bool meta)
{
    return cls * 2 + meta;
}

static inline uint32_t trace_class_of(uint32_t side)
{
    return side / 2;
}

static inline bool trace_is_meta(uint32_t side)
{
    return side % 2;
}

struct trace_step {
    uint32_t kind;
    uint32_t site;
    uint32_t side; /* Where the search starts; TRACE_NONE for nil. */
    uint32_t selector;
};

/* Adds or replaces a method or, with TRACE_NONE for a selector, defines the next class. With
 * TRACE_FLUSH, TRACE_FREE or TRACE_REKEY it leaves every method as it is. */
struct trace_change {
    uint32_t position; /* How many events came before it. */
    uint32_t side;
    uint32_t selector;
    uint32_t body; /* Methods that ran the same code have the same body. Below `change_count`. */
};

static inline bool trace_sets_method(const struct trace_change *change)
{
    return change->selector < TRACE_REKEY;
}

/* Every index in a loaded trace is in range, and every class is defined before it is used. */
struct trace {
    const char *origin; /* One line that says what was traced. */
    uint32_t class_count, selector_count, site_count, step_count, change_count, event_count;
    const char **class_names, **selector_names, **site_names;
    const uint32_t *superclasses; /* An earlier class, or TRACE_NONE. */
    const struct trace_step *steps;
    const struct trace_change *changes;
    const uint32_t *events;
    /* The numbers that the traced VM's own cache hashes, of which 0 is one. Each array is NULL if
     * the trace has none. `class_keys` has each class's first key, then one for each TRACE_REKEY.
     */
    const uint64_t *class_keys, *selector_keys;
    uint32_t class_key_count, version;
    GBytes *payload; /* Holds all of the above. */
};

#define TRACE_ERROR g_quark_from_static_string("trace")

/* Sets the error and is false, so that a check can end with `return TRACE_REFUSE(...)`. */
#define TRACE_REFUSE(error, ...) (g_set_error(error, TRACE_ERROR, 0, __VA_ARGS__), false)

static inline bool trace_within_limit(uint64_t count, uint32_t limit, const char *what,
                                      GError **error)
{
    return count <= limit || TRACE_REFUSE(error, "more than the limit of %u %s", limit, what);
}

/* Both forms are accepted. An error from trace_load names the file and the cause. */
struct trace *trace_load(const char *path, GError **error);
struct trace *trace_parse(const void *bytes, size_t size, GError **error);
void trace_free(struct trace *trace);

/* Whether no class is used once it is freed, and no two selectors or live classes share a key.
 * Loading does not ask, since replay's shortened copies go over the same events twice. */
bool trace_check_identities(const struct trace *trace, GError **error);

/* Errors are left in the stream. */
enum trace_form { TRACE_BINARY, TRACE_TEXT };
void trace_write(const struct trace *trace, enum trace_form form, FILE *stream);

/* Part of a trace, to be timed apart from the rest. The halves take turns in eighths, so that each
 * has some of every phase of the program. */
enum trace_part { TRACE_ALL_BUT_QUERIES, TRACE_QUERIES, TRACE_ODD_EIGHTHS, TRACE_EVEN_EIGHTHS };

/* A new trace with only those events, and with every change in its place. */
struct trace *trace_filter(const struct trace *trace, enum trace_part part, GError **error);
