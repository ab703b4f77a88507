/* The whole programs behind some traces, which say how much a lead in replay is worth. */
#pragma once

#include "cli/report/contest.h"

struct stake {
    struct contest programs; /* Among the replay's subjects that ran them. It may have none. */
    bool is_from_study;
    /* The part of the programs' CPU time that their sends take at the floor's speed, or NaN. */
    double floor_share;
};

/* From the run's own programs, or else from the stored study's. False if neither has any of the
 * programs whose traces `replay` is over. */
bool stake_find(struct stake *stake, const struct view *view, const struct contest *replay);
