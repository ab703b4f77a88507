/* Running programs on one CPU, and learning what they used. */
#pragma once

#include "cli/base/child.h"

#include <stdint.h>

struct launch {
    struct child child;
    unsigned int time_limit; /* Seconds until SIGALRM, or 0. */
    uint32_t turn_microseconds;

    /* The outcome, for the process and the children that it waited for. */
    int status;
    double cpu_seconds;
    /* NAN if it is no more than the process had as a copy of us, which the kernel counts too. */
    double peak_bytes;
};

/* Runs them all side by side on `cpu`, or anywhere if that is -1, but one at a time, so that a
 * change in the machine's speed that lasts longer than a round of turns reaches all alike. */
void launch_in_turns(struct launch *launches, size_t count, int cpu);
