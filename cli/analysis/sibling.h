/* How busy the other thread of the measuring core was, and which ratios moved with it. */
#pragma once

#include "cli/model/results.h"

/* Puts `sibling_quiet_reading` and `sibling_busy_percent` in the manifest, if any set has readings.
 * Quiet is as quiet as it ever was, so a sibling that never rests goes unseen. */
void add_sibling_facts(struct results *results);
/* Also puts `sibling_quiet_limit` there, so that samples come from the rounds below it. */
void prefer_quiet_rounds(struct results *results);

struct dependence {
    const struct row *row;
    double quiet, busy; /* The ratio in rounds of each kind. */
};

/* The ratios that differ beyond doubt between the two kinds of round, the most different first. */
GArray *dependences_of(const struct results *results);
