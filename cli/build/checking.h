/* Running the runtime's test suite on one back end. */
#pragma once

#include "cli/model/subject.h"

struct check_options {
    const char *effort;
    uint32_t seed;
    bool is_quiet; /* About a stage that passes. */
};

struct test_stage {
    const char *name;
    const char *flavor; /* "" for the build that is measured. */
    const char *folder; /* Of its tests; NULL for those that under_tsan.sh picks. */
};

/* Prints what it found, and returns whether the stage passed. */
bool check_stage(const struct backend *backend, const struct test_stage *stage,
                 const struct check_options *settings);

/* Exits with status 1 if a user's file fails a short differential test. Contents that have passed
 * are not tested again, and a point counts as its file. */
void check_once(const struct backend *backend);
