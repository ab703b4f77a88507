/* The differential test: random sequences, one for each seed from the first, until enough
 * operations have run. */
#include "tests/runtime/differential/shrink.h"
#include "tests/runtime/harness/compiled_sites.h"
#include "tests/runtime/harness/suite.h"
#include "tests/runtime/harness/watchdog.h"

#include <inttypes.h>
#include <stdio.h>

/* An operation takes microseconds, or a second if the reclaimer waits in vain for a thread. */
enum { HANG_MILLISECONDS = 5000 };

static struct sequence sequence;

_Noreturn static void explain_failure(uint64_t seed, struct verdict verdict)
{
    const bool is_shortest = shrink_sequence(&sequence, verdict);
    printf("# fault: %s, on the %s path with seed %" PRIu64 " at operation %zu\n",
           describe_ending(verdict.status), path_names[path_under_test], seed, verdict.begun);
    puts(is_shortest ? "# The shortest sequence found that reproduces it:"
                     : "# A sequence that reproduces it, shortened for as long as time allowed:");
    if (compare_sequence(&sequence, ALOUD, HANG_MILLISECONDS).status == 0)
        puts("# It passed this time, so the fault depends on timing or on addresses.");
    fail_test();
}

TEST(the_runtime_agrees_with_the_model)
{
    watchdog_stop(); /* Each sequence has its own. */
    uint64_t seed = first_seed;
    size_t performed = 0, patched = 0;
    for (; performed < effort.operations; seed++) {
        generate_sequence(&sequence, seed);
        const struct verdict verdict = compare_sequence(&sequence, SILENTLY, HANG_MILLISECONDS);
        if (verdict.status != 0)
            explain_failure(seed, verdict);
        performed += verdict.performed;
        patched += verdict.patched;
    }
    if (patches_at_once())
        assert_true(patched >= performed / 200);
    printf("# %zu operations, seeds %" PRIu64 " to %" PRIu64 "\n", performed, first_seed, seed - 1);
}
