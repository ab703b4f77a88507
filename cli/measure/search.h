/* Searching back ends and their parameters for the fastest (docs/tuning.md). */
#pragma once

#include "cli/measure/plan.h"

/* What the search has found out about one subject. */
struct tried {
    const struct subject *subject;
    double time;              /* Over the floor's, when it was last timed; NAN before that. */
    double bytes, miss_ratio; /* The greatest on any workload. */
    const char *kind;         /* For an interpreter, such as "site cache"; otherwise NULL. */
};

/* The caller sets the first four. Every list of subjects here is of struct tried. */
struct search {
    const struct run_plan *plan; /* Its workloads are the whole traces. */
    double most_bytes;
    bool is_for_interpreter;
    bool confirms_cold;             /* The last run also times the whole traces from cold. */
    GPtrArray *searched, *held_out; /* The halves of those traces. */
    const struct subject *floor;
    GPtrArray *tried;
    const struct subject *first_named; /* Or NULL. */
    int64_t start;
};

/* Returns the finalists: the winner, those that the race could not tell from it, the front, and
 * the fastest of each kind. Exits if nothing is within `most_bytes`. */
GPtrArray *search_run(struct search *search, const GArray *choices);
/* Those within `most_bytes` that no other beats in both time and memory. */
GPtrArray *search_front(const struct search *search, const GPtrArray *list);

/* These time the subjects, and leave them fastest first. */
void time_briefly(const struct search *search, GPtrArray *list);
/* Doubles the sets again and again, and each time drops those that are slower than the leader. */
void run_race(const struct search *search, GPtrArray *list);
/* A fresh run, with other layouts, on the whole traces and on their held-out halves. */
struct results *confirm_winner(const struct search *search, GPtrArray *finalists);
void sort_by_time(GPtrArray *list);
