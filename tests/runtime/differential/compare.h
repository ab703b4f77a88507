/* Running a sequence on the model and the runtime, side by side. */
#ifndef TESTS_RUNTIME_COMPARE_H
#define TESTS_RUNTIME_COMPARE_H

#include "tests/runtime/differential/operation.h"

struct verdict {
    int status;       /* As from wait: 0 if they agreed. */
    size_t begun;     /* Operations up to and including the one that failed. */
    size_t performed; /* Those that were not skipped. */
    size_t patched;   /* Call sites. */
};

enum telling { SILENTLY, ALOUD };

/* Runs in a child process, so that every run starts from the same heap and may crash or hang. */
struct verdict compare_sequence(const struct sequence *sequence, enum telling telling,
                                uint32_t hang_milliseconds);

#endif
