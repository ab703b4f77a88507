/* `sendlab record`: runs a program with the recorder preloaded, and saves its journal as a trace.
 */
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/build/workspace.h"
#include "trace/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define RECORDER "build/lib/libsendlab-record.so"

enum { ORIGIN_CHARACTERS = TRACE_MAX_NAME_BYTES / 4 };

/* A path to one of our descriptors: the program inherits none, and LD_PRELOAD can hold no space. */
static char *share(int descriptor, const char *what)
{
    if (descriptor < 0)
        fail(STATUS_BAD_INPUT, "cannot open %s: %s", what, g_strerror(errno));
    return g_strdup_printf("/proc/%d/fd/%d", getpid(), descriptor);
}

static const struct journal *open_journal(char ***environment)
{
    const int descriptor = memfd_create("sendlab-journal", MFD_CLOEXEC);
    g_autofree char *path = share(descriptor, "shared memory");
    *environment = g_environ_setenv(*environment, JOURNAL_VARIABLE, path, TRUE);
    const void *journal = ftruncate(descriptor, JOURNAL_BYTES) == 0
                              ? mmap(NULL, JOURNAL_BYTES, PROT_READ, MAP_SHARED, descriptor, 0)
                              : MAP_FAILED;
    if (journal == MAP_FAILED)
        fail(STATUS_BAD_INPUT, "cannot map shared memory: %s", g_strerror(errno));
    return journal;
}

static void preload_recorder(char ***environment)
{
    workspace_build(WORDS(RECORDER));
    g_autofree char *library = workspace_path(RECORDER);
    g_autofree char *path = share(open(library, O_RDONLY | O_CLOEXEC), library);
    g_autofree char *preloads = g_strjoin(":", path, g_getenv("LD_PRELOAD"), NULL);
    *environment = g_environ_setenv(*environment, "LD_PRELOAD", preloads, TRUE);
}

static volatile sig_atomic_t program_process;

/* The terminal signals the program as well as us, and then there is nothing to pass on. */
static void pass_signal_on(int number, siginfo_t *details, void *context)
{
    (void)context;
    if (program_process && details->si_code != SI_KERNEL)
        kill(program_process, number);
}

/* Unlike child_run, this gives the program our input, and outlasts a signal that ends it. */
static int run_program(char **arguments, char **environment)
{
    static const int signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_sigaction = pass_signal_on, .sa_flags = SA_SIGINFO};
    struct sigaction saved[G_N_ELEMENTS(signals)];
    for (size_t index = 0; index < G_N_ELEMENTS(signals); index++) {
        sigaction(signals[index], NULL, &saved[index]);
        if (saved[index].sa_handler != SIG_IGN)
            sigaction(signals[index], &action, NULL);
    }
    pid_t process = 0;
    const int cause = posix_spawnp(&process, arguments[0], NULL, NULL, arguments, environment);
    if (cause)
        fail(STATUS_BAD_INPUT, "cannot run %s: %s", arguments[0], g_strerror(cause));
    program_process = process;
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    for (size_t index = 0; index < G_N_ELEMENTS(signals); index++)
        sigaction(signals[index], &saved[index], NULL);
    return WIFSIGNALED(status) ? CHILD_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

static char *one_line(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    const char *at = valid;
    for (int count = 0; *at && count < ORIGIN_CHARACTERS; count++, at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_iscntrl(character) ? ' ' : character);
    }
    return g_strstrip(g_string_free(line, FALSE));
}

static void save(const struct journal *journal, const char *program, const char *origin,
                 const char *out)
{
    g_autoptr(GError) error = NULL;
    uint32_t surprises = 0;
    struct trace *trace = trace_from_journal(journal, origin, &surprises, &error);
    if (!trace)
        fail(STATUS_BAD_INPUT, "cannot record %s: %s", program, error->message);
    if (!trace_save(trace, TRACE_BINARY, out, &error))
        fail(STATUS_BAD_INPUT, "%s", error->message);
    notice("recorded %u sends from %u sites in %s", trace->event_count, trace->site_count, out);
    if (journal->processes > 1)
        notice("%u later processes used the runtime too; only the first is recorded",
               journal->processes - 1);
    if (surprises)
        notice("%u distinct sends reached another method than the recorded classes give: the "
               "program changed them without the runtime's API or while another thread sent, or "
               "GCC's runtime left a subclass with a replaced method",
               surprises);
    trace_free(trace);
}

static int record(int argc, char **argv)
{
    static const struct option options[] = {
        {"out", required_argument, NULL, 'o'}, {"origin", required_argument, NULL, 'r'}, {0}};
    const char *out = NULL, *label = NULL;
    for (int option; (option = next_leading_option(argc, argv, options)) != -1;)
        *(option == 'o' ? &out : &label) = optarg;
    if (!out || optind == argc)
        fail_usage("%s is missing", out ? "the program" : "--out");
    g_autoptr(GError) error = NULL;
    if (!trace_check_destination(out, &error))
        fail(STATUS_BAD_INPUT, "%s", error->message);

    char **program = argv + optind;
    g_auto(GStrv) environment = g_get_environ();
    preload_recorder(&environment);
    const struct journal *journal = open_journal(&environment);
    const int status = run_program(program, environment);
    if (!journal->processes)
        fail(STATUS_BAD_INPUT,
             "nothing recorded: %s (exit status %d) did not use GCC's Objective-C runtime. It must "
             "load libobjc.so.4 dynamically and not be set-user-ID",
             program[0], status);
    g_autofree char *command_line = g_strjoinv(" ", program);
    g_autofree char *origin = one_line(label ? label : command_line);
    save(journal, program[0], origin, out);
    return status;
}

SENDLAB_COMMAND(.name = "record", .summary = "Record a program's sends as a trace",
                .usage = "--out FILE [--origin TEXT] -- PROGRAM ARG...\n\n"
                         "Runs a program that uses GCC's Objective-C runtime, unmodified, and\n"
                         "passes on its exit status.\n\n"
                         "  --out FILE      where the trace goes\n"
                         "  --origin TEXT   what the trace says it is (default: the command)\n",
                .run = record);
