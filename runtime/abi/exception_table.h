/* Reads the table that a compiler leaves for each function with @catch, @finally or a cleanup. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <unwind.h>

/* What a function does about an exception from one of its calls. */
struct call_site {
    uintptr_t landing_pad;
    const uint8_t *next_clause; /* NULL after the last. */
    const uint8_t *types_end;
    uint8_t type_encoding;
};

struct clause {
    int64_t number;         /* Tells the landing pad which clause to run; 0 is the cleanup. */
    const char *class_name; /* NULL in a @catch of everything. */
};

/* False if the frame has nothing to do for the call that it is in. */
bool call_site_find(struct _Unwind_Context *frame, struct call_site *site);

/* The site's clauses, innermost first. A site that lists none has just a cleanup. */
bool call_site_next_clause(struct call_site *site, struct clause *clause);
