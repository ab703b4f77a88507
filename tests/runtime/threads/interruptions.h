/* Ways in which a program stops a send in its middle, and may never come back to it. */
#ifndef TESTS_RUNTIME_INTERRUPTIONS_H
#define TESTS_RUNTIME_INTERRUPTIONS_H

#include "tests/runtime/threads/race.h"

/* Two green threads repeat a step each on the caller's thread, until a timer has switched between
 * them so many times. The sanitizers cannot follow that, so under one they take turns. */
void run_green_threads(race_step *first, race_step *second, uint32_t switches);

/* These leave sends that hit, and do nothing for a back end whose entries can be evicted. */
void jump_out_of_warm_sends(uint32_t times);
void cancel_a_warm_sender(void);

#endif
