/* The journal: shared memory that `sendlab record` makes and a recorder appends to. The recorders
 * in recording/recorders/ruby/ and recording/recorders/python/ have their own copies of this
 * layout.
 *
 * `length` moves only past whole records, so the journal can be read however the program ends. A
 * word below JOURNAL_SELECTOR repeats the step of that number; any other starts a record. */
#pragma once

#include <stdint.h>

/* Names the file to map. Its size is the journal's capacity. */
#define JOURNAL_VARIABLE "SENDLAB_JOURNAL"

enum journal_trouble {
    JOURNAL_FULL = 1,
    JOURNAL_NO_MEMORY, /* For the recorder's own tables, or to map the journal. */
    JOURNAL_CUT_SHORT, /* The recorder lost its hook or its place. */
};

/* What a recorder knows that it cannot see, though it carries on. */
enum journal_omission {
    JOURNAL_AFTER_EXEC = 1 << 0, /* Cleared if what the process becomes is recorded too. */
    JOURNAL_IN_HANDLERS = 1 << 1,
    JOURNAL_IN_HOOKS = 1 << 2,
    JOURNAL_IN_RACTORS = 1 << 3,
    JOURNAL_REFINED = 1 << 4,
    JOURNAL_PRELOADED = 1 << 5,
    JOURNAL_NEAR_STACK_LIMIT = 1 << 6,
    JOURNAL_OTHER_VERSION = 1 << 7,
};

struct journal {
    uint32_t processes; /* That used the runtime. The first is the one recorded. */
    uint16_t trouble;   /* Or 0. */
    uint16_t omissions;
    uint32_t length; /* In words. */
    uint32_t owner;  /* The first process's ID, by which it finds the journal its own after exec. */
    uint32_t words[];
};

/* A class that is given again has been moved, to make room for a mixin: its last superclass holds
 * from the start. If it has a `key`, plain sends to that class start at this one instead. */
enum journal_tag {
    JOURNAL_SELECTOR = 0x7fffff00, /* `key`; the text is its name */
    JOURNAL_CLASS,                 /* `cls`, its `metaclass` and `superclass`; its name */
    JOURNAL_METHOD,                /* `cls` now runs `imp` for `key` */
    JOURNAL_SEND,                  /* The next step: `key` at `cls` gave `imp`; its site */
    JOURNAL_SUPER,
    JOURNAL_RESPONDS, /* `imp` is 1 for yes */
    JOURNAL_EXEC,     /* Another program follows, whose addresses, keys and steps start afresh. */
};

/* Followed by `text_words` of text, padded with at least one NUL. A native site is given as
 * MODULE-PATH+0xOFFSET, and any other by its name. */
struct journal_record {
    uint32_t tag, text_words;
    uint64_t cls, key, imp, metaclass, superclass;
};
