/* How near a ratio is to the precision that was asked for, and when more sets would not help. */
#pragma once

#include "cli/analysis/pairing.h"

/* An interval that happens to be narrow after a few sets would be believed too often. */
enum { LEAST_ADAPTIVE_SETS = 16 };
/* A subject that takes this many times as long as the leader of its path is no contender. */
enum { HOPELESS_FACTOR = 2 };

/* How far an interval reaches from its value, on the wider side; INFINITY if there is none. */
double reach_percent(struct estimate ratio);
/* When to look again at a subject whose widest ratio has this reach after `sets`; `sets` itself if
 * that is enough. */
uint32_t sets_for_precision(uint32_t sets, double reach, double precision);

struct mode {
    double time;
    uint32_t sets;
};

/* The times, least first, around which a subject's sets gather on a quiet core. It is empty unless
 * there are several. The caller frees the array. */
GArray *modes_of(const struct results *results, const char *workload, struct subject_id subject);
/* Whether either has modes, so that no number of sets need make their ratio's interval narrow. */
bool has_modes(struct pair pair);
