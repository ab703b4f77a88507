/* The whole programs behind some traces, which say how much a lead in replay is worth. */
#pragma once

#include "cli/report/contest.h"

/* A source is "this run" or "the stored study", or NULL if neither has what follows it. */
struct stake {
    const char *programs_source;
    struct contest programs; /* Among two or more of the replay's subjects. */
    const char *share_source;
    double floor_share; /* Of the programs' CPU time, for their sends at the floor's speed. */
};

/* For the programs whose traces `replay` is over. */
struct stake stake_of(const struct view *view, const struct contest *replay);
