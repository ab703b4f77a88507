/* For the tests of patching. They run with a threshold of 1,024, and so must warm their sites. */
#ifndef TESTS_PATCH_SUPPORT_H
#define TESTS_PATCH_SUPPORT_H

#include "tests/runtime/harness/fixtures.h"

#include <sendlab/patching.h>

#define ON_BOTH_PATHS(name) TEST_ON_PATHS(name, PATH_INLINE)

/* Many times what the threshold asks for. */
enum { PLENTY_OF_SENDS = 50000 };

/* A class of its own, whose -work is the body with that number. */
id worker(intptr_t number);
struct message work(id receiver);

/* Evaluates `send` until a stub has answered it, and fails if none does. */
#define WARM(send)                                                                                 \
    for (uint32_t sends_ = 0; !IS_ANSWERED(send); sends_++) {                                      \
        for (uint32_t more_ = 0; more_ < 100; more_++)                                             \
            (void)(send);                                                                          \
        assert_true(sends_ < PLENTY_OF_SENDS / 10);                                                \
    }

#define IS_ANSWERED(send)                                                                          \
    ({                                                                                             \
        const uint64_t before_ = sendlab_patch_report().unanswered;                                \
        (void)(send);                                                                              \
        sendlab_patch_report().unanswered == before_;                                              \
    })

void warm(struct message message);
bool is_answered(struct message message);

/* Waits for a child of fork, which must end well. */
void assert_succeeds(pid_t child);

#endif
