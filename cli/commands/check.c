/* `sendlab check`: builds a back end with the sanitizers and runs the test suite on it. */
#include "cli/base/options.h"
#include "cli/build/checking.h"
#include "cli/build/choice.h"

#include <stdio.h>

/* The differential test goes first, because it explains a failure best. */
static const struct test_stage stages[] = {{"differential", "asan", "differential/"},
                                           {"conformance", "asan", "conformance/"},
                                           {"threads", "asan", "threads/"},
                                           {"data races", "tsan", NULL}};

static int run_check(void)
{
    struct check_options settings = {.seed = 1};
    bool quick = false, soak = false;
    char **operands = read_flags(
        FLAGS({"quick", "fewer random operations and shorter races", .given = &quick},
              {"soak", "a million operations and swizzles for each path", .given = &soak},
              {"seed=N", "the first seed of the random tests", .whole = &settings.seed,
               .most = UINT32_MAX}),
        NULL);
    settings.effort = quick ? "brief" : soak ? "soak" : "full";
    if (g_strv_length(operands) != 1)
        fail_usage("name one back end, or give the path of its .c file");

    const struct backend *backend = backend_find(operands[0]);
    if (!backend->source)
        fail("%s is not one of sendlab's back ends, so it cannot be checked", backend->name);

    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        if (!check_stage(backend, &stages[i], &settings)) {
            printf("\n%s failed.\n", backend->name);
            return STATUS_FINDING;
        }
    }
    printf("%s passed.\n", backend->name);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "check", .summary = "Test a back end, or your own cache in a .c file",
                .run = run_check, .operands = "BACKEND",
                .details =
                    "Runs the differential, conformance and thread tests on every path, under\n"
                    "the sanitizers. Exits with 1 at the first failure, or with 2 if the back\n"
                    "end does not compile.");
