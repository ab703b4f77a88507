/* The timed part of a trace: fixed windows, spread evenly over it. */
#pragma once

#include "bench/replay/step_table.h"

enum { WINDOW_COUNT = 32, WINDOW_EVENTS = 8192, TIMED_EVENTS = WINDOW_COUNT * WINDOW_EVENTS };

/* Where the windows lie among a trace's events. */
struct window_places {
    uint32_t count, length, first, spacing;
};

/* A short trace is one window. A condensed one ends with them. */
struct window_places windows_place(const struct trace *trace, bool is_condensed);

/* Some of the windows, ready to be run again and again. */
struct windows {
    GArray *segments;
    uint64_t sends, queries, expected;
};

/* Call once all the trace's changes have been made. Plans all the windows as the first element, and
 * then as `parts` equal stretches. The result does not refer to the trace. */
struct windows *windows_plan(struct step_table *table, struct window_places places, uint32_t parts);
uint64_t windows_run(const struct windows *windows, const struct step_table *table);

/* A cache is warmed with one of each distinct send in each chunk. A change ends a chunk early. */
enum { CHUNK_EVENTS = 16384 };

/* Cuts a long trace down to what timing needs, so that a worker starts in a few milliseconds. Saves
 * a trace that holds those sends, with every change in its place, and then the windows, with their
 * own changes again. A short trace is left alone, and so is one that cannot be saved. */
void condense(const struct replica *replica, const char *path);
