/* How near a ratio is to the precision that was asked for, and what reaching it would take. */
#pragma once

#include "cli/model/results.h"

/* An interval that happens to be narrow after a few sets would be believed too often. */
enum { LEAST_ADAPTIVE_SETS = 16 };

/* How far an interval reaches from its value, on the wider side; INFINITY if there is none. */
double reach_percent(struct estimate ratio);
/* When to look again at a subject whose widest ratio has this reach after `sets`; `sets` itself if
 * that is enough. */
uint32_t sets_for_precision(uint32_t sets, double reach, double precision);

struct shortfall {
    const struct row *row;
    double reach;
    uint32_t sets, sets_needed; /* The second is an estimate. */
};

/* The ratios, means aside, that are wider than the manifest's precision, the widest first. `rows`
 * gets the number of ratios, and `seconds` an estimate of the further time that all would take. */
GArray *shortfalls_of(const struct results *results, uint32_t *rows, double *seconds);
