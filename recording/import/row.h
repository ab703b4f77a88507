/* One row of a log of lookups. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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
