/* Applies each operation to the model and the runtime, and ends at the first difference.
 *
 * SEND_SLOWLY makes a race repeatable: a probe stops between two of its loads, another thread
 * carries out the next operations, and the probe goes on. */
#include "tests/runtime/differential/compare.h"

#include "tests/runtime/differential/model.h"
#include "tests/runtime/differential/narrate.h"
#include "tests/runtime/differential/subject.h"
#include "tests/runtime/harness/compiled_sites.h"
#include "tests/runtime/harness/fixtures.h"
#include "tests/runtime/harness/sanitizers.h"
#include "tests/runtime/harness/watchdog.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct sequence *script;
static struct verdict *progress; /* Shared with the parent. */

static struct {
    const struct operation *send;
    int loads;
    /* A search that a change overtakes may end in any class that was above the receiver. */
    bool was_ancestor[CLASS_LIMIT][2];
    bool may_return[BODY_COUNT];
} slow_probe;

static bool is_aloud;

static void compare_operation(const struct operation *operation)
{
    progress->performed++;
    watchdog_note_progress();
    if (is_aloud) {
        printf("# %3zu. %s", progress->performed, slow_probe.send ? "    " : "");
        narrate_operation(operation);
    }
    char expected_hooks[1024];
    const intptr_t expected = model_apply(operation);
    snprintf(expected_hooks, sizeof expected_hooks, "%s", take_notes());
    const intptr_t actual = subject_apply(operation);
    const char *actual_hooks = take_notes();
    if (actual != expected || strcmp(actual_hooks, expected_hooks) != 0) {
        narrate_outcome("expected", operation, expected, expected_hooks);
        narrate_outcome("got", operation, actual, actual_hooks);
        fail_test();
    }
}

/* Takes the next operation, and returns it unless it was skipped. */
static const struct operation *step(void)
{
    const struct operation *operation = &script->operations[progress->begun++];
    const bool pulls_the_rug = slow_probe.send && operation->action == DISPOSE &&
                               operation->at.cls == slow_probe.send->at.cls;
    if (pulls_the_rug || !model_allows(operation))
        return NULL;
    compare_operation(operation);
    return operation;
}

static void widen_allowed_results(void)
{
    for (struct side side = slow_probe.send->at; side.cls != NONE; side = model_parent(side))
        slow_probe.was_ancestor[side.cls][side.is_meta] = true;
    for (int i = 0; i < 2 * CLASS_LIMIT; i++) {
        const struct side side = {(int16_t)(i / 2), i % 2};
        if (!slow_probe.was_ancestor[side.cls][side.is_meta] || !model_exists(side.cls))
            continue;
        const int16_t number = model_body(side, slow_probe.send->selector);
        if (number != NONE)
            slow_probe.may_return[number] = true;
    }
}

static void *overtake_probe(void *unused)
{
    for (int i = 0; i < slow_probe.send->count && progress->begun < script->length; i++)
        if (step())
            widen_allowed_results();
    return unused;
}

static void before_load(void)
{
    if (++slow_probe.loads != slow_probe.send->pause_at)
        return;
    if (is_aloud)
        printf("#      the same probe runs again and stops before load %d; on another thread:\n",
               slow_probe.loads);
    /* A real probe never sleeps, so put its registers on the stack for the reclaimer to see. */
    __builtin_unwind_init();
    join_thread(start_thread(overtake_probe, NULL));
    if (is_aloud)
        puts("#      the probe goes on");
    __asm__ volatile("" ::: "memory");
}

static void probe_slowly(const struct operation *send)
{
    memset(&slow_probe, 0, sizeof slow_probe);
    slow_probe.send = send;
    widen_allowed_results();
    const IMP found = subject_probe(send, before_load);
    const intptr_t number = number_of_body(found);
    if (found && (number == NONE || !slow_probe.may_return[number])) {
        if (number == NONE)
            puts("#      it returns an address that is no method");
        else
            printf("#      it returns method %ld, which was never the answer\n", (long)number);
        fail_test();
    }
    slow_probe.send = NULL;
}

_Noreturn static void run_script(uint32_t hang_milliseconds)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    watchdog_start(hang_milliseconds);
    if (!is_aloud) {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        silence_sanitizer();
    }
    subject_start();
    while (progress->begun < script->length) {
        const struct operation *operation = step();
        if (operation && operation->action == SEND_SLOWLY)
            probe_slowly(operation);
    }
    progress->patched = sites_patched();
    _exit(0);
}

struct verdict compare_sequence(const struct sequence *sequence, enum telling telling,
                                uint32_t hang_milliseconds)
{
    if (!progress)
        progress =
            mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(progress != MAP_FAILED);
    *progress = (struct verdict){0};
    script = sequence;
    is_aloud = telling == ALOUD;

    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        run_script(hang_milliseconds);
    assert_true(child > 0 && waitpid(child, &progress->status, 0) == child);
    return *progress;
}
