/* Picks tests, and runs each under cmocka in a child process. */
#include "tests/runtime/harness/suite.h"

#include "tests/runtime/harness/watchdog.h"

#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_RUNS = 1024, EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

struct run {
    char name[160];
    void (*body)(void);
    enum path path;
};

const char *const path_names[PATH_COUNT] = {"lookup", "send", "inline"};
static const struct effort efforts[] = {
    {"brief", 6000, 20, 2000, 50},
    {"full", 100000, 200, 10000, 500},
    {"soak", 1000000, 500, 1000000, 3000},
};
static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGSYS};

enum path path_under_test;
struct effort effort;
uint64_t first_seed = 1;

static struct run runs[MAX_RUNS];
static size_t run_count;
static struct sigaction fault_handlers[COUNT(fault_signals)];
static bool stop_at_failure, has_failed;

void register_test(const char *file, const char *name, void (*body)(void), enum path paths)
{
    const char *topic = strchr(file + strlen("tests/"), '/') + 1;
    for (enum path path = 0; path < paths && path < PATH_COUNT; path++) {
        if (run_count == MAX_RUNS)
            abort();
        struct run *run = &runs[run_count++];
        *run = (struct run){.body = body, .path = path};
        snprintf(run->name, sizeof run->name, "%.*s/%s@%s", (int)strcspn(topic, "."), topic, name,
                 path_names[path]);
    }
}

void skip_test(void)
{
    _exit(EXIT_SKIPPED);
}

void fail_test(void)
{
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

const char *describe_ending(int status)
{
    static char text[80];
    if (WIFEXITED(status)) {
        if (WEXITSTATUS(status) == 0)
            return NULL;
        return WEXITSTATUS(status) == EXIT_FAILURE ? "wrong result" : "crash: a sanitizer's report";
    }
    if (WTERMSIG(status) == SIGALRM)
        return "hang";
    snprintf(text, sizeof text, "crash: %s", strsignal(WTERMSIG(status)));
    return text;
}

/* With CMOCKA_TEST_ABORT set, a failed assertion calls abort, which cmocka calls in no other case.
 * The runtime's own fatal errors come here too, having said what they are. */
static void end_after_assertion(int signal_number)
{
    (void)signal_number;
    (void)!write(STDERR_FILENO, "\n", 1);
    _exit(EXIT_FAILURE);
}

_Noreturn static void run_in_child(const struct run *run)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i = 0; i < COUNT(fault_signals); i++)
        sigaction(fault_signals[i], &fault_handlers[i], NULL);
    setenv("CMOCKA_TEST_ABORT", "1", true);
    signal(SIGABRT, end_after_assertion);
    watchdog_start(PATIENCE_MILLISECONDS);
    path_under_test = run->path;
    run->body();
    fflush(NULL);
    _exit(EXIT_SUCCESS);
}

static void run_isolated(void **state)
{
    if (has_failed && stop_at_failure)
        exit(EXIT_FAILURE);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        run_in_child(*state);

    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SKIPPED)
        skip();
    const char *fault = describe_ending(status);
    if (fault) {
        has_failed = true;
        printf("# fault: %s, in %s\n", fault, ((const struct run *)*state)->name);
        fail();
    }
}

_Noreturn static void explain_usage(void)
{
    fputs("usage: suite [--effort brief|full|soak] [--seed N] [--mixed MILLISECONDS] [--stop] "
          "[WORD...]\n"
          "Runs the tests whose names contain any WORD; --stop ends at the first failure.\n"
          "--mixed, after --effort, sets how long the mixed stress test runs on each path.\n",
          stderr);
    exit(EXIT_USAGE);
}

static struct effort effort_named(const char *name)
{
    for (size_t i = 0; i < COUNT(efforts); i++)
        if (strcmp(name, efforts[i].name) == 0)
            return efforts[i];
    explain_usage();
}

static void read_options(int count, char **arguments)
{
    static const struct option options[] = {{"effort", required_argument, NULL, 'e'},
                                            {"seed", required_argument, NULL, 's'},
                                            {"mixed", required_argument, NULL, 'm'},
                                            {"stop", no_argument, NULL, 'x'},
                                            {0}};
    effort = effort_named("full");
    for (int option; (option = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        char *end = NULL;
        if (option == 'e')
            effort = effort_named(optarg);
        else if (option == 's')
            first_seed = strtoull(optarg, &end, 10);
        else if (option == 'm')
            effort.mixed_milliseconds = (uint32_t)strtoul(optarg, &end, 10);
        else if (option == 'x')
            stop_at_failure = true;
        if (option == '?' || (end && (*end || end == optarg)))
            explain_usage();
    }
}

static bool is_selected(const char *name, char **words)
{
    for (char **word = words; *word; word++)
        if (strstr(name, *word))
            return true;
    return !*words;
}

int main(int count, char **arguments)
{
    read_options(count, arguments);
    setvbuf(stdout, NULL, _IOLBF, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* cmocka is about to replace a sanitizer's handlers, which explain a crash better. */
    for (size_t i = 0; i < COUNT(fault_signals); i++)
        sigaction(fault_signals[i], NULL, &fault_handlers[i]);

    static struct CMUnitTest tests[MAX_RUNS];
    size_t selected = 0;
    for (size_t i = 0; i < run_count; i++)
        if (is_selected(runs[i].name, arguments + optind))
            tests[selected++] = (struct CMUnitTest){
                .name = runs[i].name, .test_func = run_isolated, .initial_state = &runs[i]};
    if (selected == 0)
        explain_usage();
    return _cmocka_run_group_tests("runtime", tests, selected, NULL, NULL) != 0;
}
