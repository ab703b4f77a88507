/* Builds the suite for a back end, runs it, and cuts its output down to what an author needs. */
#include "cli/build/checking.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/output.h"
#include "cli/build/workspace.h"

static const char *build_suite(const struct backend *backend, const char *flavor)
{
    const char *target = format_text("build/%s%stests/runtime/%s/suite", flavor, *flavor ? "/" : "",
                                     backend->target);
    if (!tree_try_build(workspace_root(), WORDS(format_text("FLAVOR=%s", flavor), target)))
        fail("%s does not compile, or its tests could not be built", backend->name);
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

bool check_stage(const struct backend *backend, const struct test_stage *stage,
                 const struct check_options *settings)
{
    const char *suite = build_suite(backend, stage->flavor);
    const char *script = workspace_path("tests/runtime/under_tsan.sh");
    g_autofree char *output = NULL, *errors = NULL;
    const char *seed = format_text("%u", settings->seed);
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
        fail("cannot run the tests: %s", errors);

    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    if (status != 0)
        explain_failure(stage->name, lines, errors, status);
    else if (!settings->is_quiet)
        summarize(stage->name, lines);
    return status == 0;
}

void check_once(const struct backend *backend)
{
    if (!backend->sha256)
        return;
    const struct backend *file = backend->base ? backend->base : backend;
    const char *receipt = workspace_path("build/user/passed/%s", file->sha256);
    if (g_file_test(receipt, G_FILE_TEST_EXISTS))
        return;
    fprintf(stderr, "Checking %s, which is new or has changed\n", file->name);
    if (!check_stage(file, &(struct test_stage){"differential", "", "differential/"},
                     &(struct check_options){.effort = "brief", .seed = 1, .is_quiet = true}))
        fail_with_finding("%s is faulty, so it was not measured; 'sendlab check' says more",
                          file->name);
    write_file(receipt, "", 0);
}
