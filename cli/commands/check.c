/* `sendlab check`: builds a back end with the sanitizers and runs the test suite on it. */
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/build/backends.h"
#include "cli/build/workspace.h"

#include <stdio.h>
#include <string.h>

struct check_options {
    const char *effort;
    uint32_t seed;
};

struct stage {
    const char *name;
    const char *flavor;
    const char *folder; /* Of its tests; NULL for those that under_tsan.sh picks. */
};

/* The differential test goes first, because it explains a failure best. */
static const struct stage stages[] = {{"differential", "asan", "differential/"},
                                      {"conformance", "asan", "conformance/"},
                                      {"threads", "asan", "threads/"},
                                      {"data races", "tsan", NULL}};

static char *build_suite(const struct backend *backend, const char *flavor)
{
    g_autofree char *setting = g_strconcat("FLAVOR=", flavor, NULL);
    g_autofree char *target =
        g_strdup_printf("build/%s/tests/runtime/%s/suite", flavor, backend->target);
    g_autofree char *log = NULL;
    if (!tree_try_build(workspace_root(), WORDS(setting, target), &log)) {
        fputs(log, stderr);
        fail(STATUS_BAD_INPUT, "%s does not compile, or its tests could not be built",
             backend->name);
    }
    return workspace_path("%s", target);
}

static bool is_tap_bookkeeping(const char *line)
{
    return g_regex_match_simple("^((# )?(not )?ok |1\\.\\.|# .*error: Failure!|$)", line, 0, 0);
}

/* Whatever followed the last pass belongs to the failure. The suite names the kind of fault on a
 * line of its own; the first such line is the most exact. */
static void explain_failure(const char *stage, char **lines, const char *errors, int status)
{
    static const char fault_mark[] = "# fault: ";
    char **first = lines;
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "ok "))
            first = line + 1;

    printf("%-13s FAILED\n", stage);
    bool is_named = false;
    for (char **line = first; *line; line++) {
        const bool names_it = g_str_has_prefix(*line, fault_mark);
        if (!is_tap_bookkeeping(*line) && !(names_it && is_named))
            printf("  %s\n", *line + (g_str_has_prefix(*line, "# ") ? 2 : 0));
        is_named |= names_it;
    }
    if (!is_named)
        printf("  fault: crash before the first test, with status %d\n", status);

    /* A sanitizer's map of shadow memory is long and tells a cache's author nothing. */
    const char *shadow_map = strstr(errors, "Shadow bytes around");
    if (*errors)
        printf("\n%.*s", (int)(shadow_map ? shadow_map - errors : (int)strlen(errors)), errors);
}

static void summarize(const char *stage, char **lines)
{
    static const char skip_mark[] = "# SKIP";
    uint32_t passed = 0, skipped = 0;
    const char *reason = "";
    for (char **line = lines; *line; line++) {
        const char *skip = strstr(*line, skip_mark);
        if (skip) {
            skipped++;
            reason = skip + strlen(skip_mark);
        } else if (g_str_has_prefix(*line, "ok ")) {
            passed++;
        }
    }
    printf("%-13s %u passed", stage, passed);
    if (skipped)
        printf(", %u skipped:%s", skipped, reason);
    putchar('\n');
    fflush(stdout);
}

static bool run_stage(const struct backend *backend, const struct stage *stage,
                      const struct check_options *settings)
{
    g_autofree char *suite = build_suite(backend, stage->flavor);
    g_autofree char *script = workspace_path("tests/runtime/under_tsan.sh");
    g_autofree char *output = NULL, *errors = NULL;
    g_autofree char *seed = g_strdup_printf("%u", settings->seed);
    /* ThreadSanitizer is slow, and sees a race without the bad timing that a long run is for. */
    const char *effort = stage->folder ? settings->effort : "brief";
    const char *const *const command =
        WORDS("bash", script, suite, "--stop", "--effort", effort, "--seed", seed, stage->folder);
    const int status = child_run(&(struct child){
        .arguments = stage->folder ? command + 2 : command,
        .environment = WORDS("CMOCKA_MESSAGE_OUTPUT=TAP", "SENDLAB_TRACE", "LD_LIBRARY_PATH"),
        .output = &output,
        .errors = &errors});
    if (status == CHILD_NOT_STARTED)
        fail(STATUS_BAD_INPUT, "cannot run the tests: %s", errors);

    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    if (status == 0)
        summarize(stage->name, lines);
    else
        explain_failure(stage->name, lines, errors, status);
    return status == 0;
}

static int run_check(int argc, char **argv)
{
    struct check_options settings = {.seed = 1};
    bool quick = false, soak = false;
    read_flags(argc, argv,
               FLAGS({"quick", .given = &quick}, {"soak", .given = &soak},
                     {"seed", .whole = &settings.seed, .most = UINT32_MAX}),
               NULL);
    settings.effort = quick ? "brief" : soak ? "soak" : "full";
    if (argc - optind != 1)
        fail_usage("name one back end, or give the path of its .c file");

    const struct backend *backend = backend_find(argv[optind]);
    if (!backend->source)
        fail(STATUS_BAD_INPUT, "%s is not one of sendlab's back ends, so it cannot be checked",
             backend->name);

    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        if (!run_stage(backend, &stages[i], &settings)) {
            printf("\n%s failed.\n", backend->name);
            return STATUS_FINDING;
        }
    }
    printf("%s passed.\n", backend->name);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "check", .summary = "Test a back end, or your own cache in a .c file",
                .usage =
                    "[--quick | --soak] [--seed N] BACKEND\n"
                    "\n"
                    "Runs the differential, conformance and thread tests on every path, under\n"
                    "the sanitizers. Exits with 1 at the first failure, or with 2 if the back\n"
                    "end does not compile.\n"
                    "\n"
                    "  --quick    fewer random operations and shorter races\n"
                    "  --soak     a million operations and swizzles for each path\n"
                    "  --seed N   the first seed of the random tests (default 1)\n",
                .run = run_check);
