/* What kind of workload a trace is. */
#pragma once

#include "recording/format/trace.h"

enum { PROFILE_WINDOW = 10000 };

/* A site, or a pair of a side and a selector. */
struct profile_entry {
    uint32_t site, side, selector; /* Those of its most frequent step. */
    uint32_t keys;                 /* The steps that it stands for. */
    uint64_t events;
};

/* How many are in use during PROFILE_WINDOW events. */
struct profile_window {
    uint32_t pairs, sites;
};

/* The lookups of one sort. A send to nil looks nothing up. */
enum profile_sort { PROFILE_SENDS, PROFILE_QUERIES, PROFILE_SORTS };
struct profile_part {
    uint64_t lookups;
    GArray *sites, *pairs; /* Of entries, the most frequent first. */
    GArray *windows;       /* In order. The events after the last whole one are in none. */
};

struct trace_profile {
    uint64_t events_by_kind[TRACE_KINDS];
    uint64_t class_events; /* Sends and super sends to a class. */
    uint64_t unanswered[TRACE_KINDS];
    uint64_t events_by_depth[TRACE_MAX_DEPTH + 1]; /* Of the sends that found a method. */
    uint32_t classes_used, selectors_used, methods;
    uint32_t late_edits; /* The late methods that did not come with their class. */
    uint32_t late_classes, late_methods, last_change; /* After the first event; its position. */
    uint32_t flushes, frees, rekeys;
    struct profile_part parts[PROFILE_SORTS];
};

static inline const struct profile_entry *profile_entry_at(const GArray *entries, uint32_t index)
{
    return &g_array_index(entries, struct profile_entry, index);
}

void trace_profile_take(const struct trace *trace, struct trace_profile *profile);
void trace_profile_clear(struct trace_profile *profile);
