/* Runs a program with a recorder in it, and saves its journal as a trace. */
#include "cli/measure/recording.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/output.h"
#include "cli/build/recorders.h"
#include "cli/build/workloads.h"
#include "recording/import/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ORIGIN_CHARACTERS = TRACE_MAX_NAME_BYTES / 4 };

/* Pages are not made until they are written, but the journal counts in full against the limits on
 * a file's size and on the address space, most of which is left to the program. */
static size_t journal_capacity(void)
{
    struct rlimit file = {RLIM_INFINITY, 0}, space = {RLIM_INFINITY, 0};
    getrlimit(RLIMIT_FSIZE, &file);
    getrlimit(RLIMIT_AS, &space);
    const size_t capacity = MIN((size_t)2 << 30, MIN(file.rlim_cur, space.rlim_cur / 8));
    if (capacity < sizeof(struct journal))
        fail("the limit on a file's size (ulimit -f) leaves no room for a trace");
    return capacity / sizeof(uint32_t) * sizeof(uint32_t);
}

static int open_journal(struct recording *recording, char ***environment)
{
    const int descriptor = memfd_create("sendlab-journal", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    g_autofree char *path = shared_path(descriptor, "shared memory");
    *environment = g_environ_setenv(*environment, JOURNAL_VARIABLE, path, TRUE);
    const size_t capacity = recording->capacity = journal_capacity();
    recording->journal = ftruncate(descriptor, (off_t)capacity) == 0
                             ? mmap(NULL, capacity, PROT_READ, MAP_PRIVATE, descriptor, 0)
                             : MAP_FAILED;
    if (recording->journal == MAP_FAILED)
        fail("cannot map shared memory: %s", g_strerror(errno));
    return descriptor;
}

/* The seal is refused while any process could still write. Our own mapping is private so that it
 * does not count, and shows the recorder's writes all the same, since we make none. */
static bool still_in_use(int journal)
{
    return fcntl(journal, F_ADD_SEALS, F_SEAL_WRITE) != 0 && errno == EBUSY;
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

static void check_whole(const struct recording *recording, const char *program)
{
    g_autofree char *size = g_format_size_full(recording->capacity, G_FORMAT_SIZE_IEC_UNITS);
    if (recording->journal->trouble == JOURNAL_FULL)
        fail("cannot record %s: it sends more than fits in the limit of %s. The most is 2 GiB, "
             "which ulimit -f and ulimit -v lower",
             program, size);
    if (recording->journal->trouble == JOURNAL_NO_MEMORY)
        fail("cannot record %s: the recorder ran out of memory, or into the limit of ulimit -v",
             program);
}

static void tell_omissions(const struct journal *journal)
{
    static const struct {
        enum journal_omission omission;
        const char *text;
    } omissions[] = {
        {JOURNAL_AFTER_EXEC, "what the program became by exec, which did not load the recorder"},
        {JOURNAL_IN_HANDLERS, "any signal handler or finalizer that interrupted the recorder"},
        {JOURNAL_IN_HOOKS, "what runs inside the program's own tracing hooks"},
        {JOURNAL_IN_RACTORS, "every Ractor but the main one, and before Ruby 4.0 all that follows "
                             "if one of them uses a TracePoint"},
        {JOURNAL_REFINED, "calls of refined methods"},
        {JOURNAL_PRELOADED, "the loading of libraries that -r named before the recorder"},
        {JOURNAL_NEAR_STACK_LIMIT, "the sends within a few calls of the limit of recursion"},
        {JOURNAL_OTHER_VERSION, "an interpreter that is too old for the recorder, or not CPython"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(omissions); index++)
        if (journal->omissions & omissions[index].omission)
            notice("the trace leaves out %s", omissions[index].text);
}

static void save(const struct recording *recording, const char *program, const char *out)
{
    check_whole(recording, program);
    g_autoptr(GError) error = NULL;
    uint32_t surprises = 0;
    struct trace *trace = trace_from_journal(recording, &surprises, &error);
    if (!trace)
        fail("cannot record %s: %s", program, error->message);
    trace_save(trace, TRACE_BINARY, out);
    notice("recorded %u sends from %u sites in %s", trace->event_count, trace->site_count, out);
    if (recording->journal->trouble == JOURNAL_CUT_SHORT)
        notice("the trace stops early: the program took the recorder's hook away, or an exception "
               "such as a RecursionError or a signal handler's arose inside the recorder");
    tell_omissions(recording->journal);
    if (recording->journal->processes > 1)
        notice("%u later processes used the runtime too; only the first is recorded",
               recording->journal->processes - 1);
    if (surprises)
        notice("%u distinct sends reached another method than the recorded classes give: the "
               "program changed them without the runtime's API or while another thread sent%s",
               surprises,
               recording->native ? ", or GCC's runtime left a subclass with a replaced method"
                                 : "");
    trace_free(trace);
}

/* Any file that the command line names, alone or as in --config=FILE, may be one that it reads. */
static void note_inputs_of(char **program)
{
    g_autofree char *found = g_find_program_in_path(program[0]);
    note_input(found ? found : program[0]);
    note_input("/dev/stdin");
    for (char **word = program + 1; *word; word++) {
        note_input(*word);
        if (strchr(*word, '='))
            note_input(strchr(*word, '=') + 1);
    }
}

int record_program(char **program, const char *out, const char *label, const char *language)
{
    note_inputs_of(program);
    claim_output(out);
    const char *place = resolve_path(out);

    const struct recorder *recorder =
        language ? recorder_of_language(language) : recorder_for_program(program[0]);
    g_autofree char *command_line = g_strjoinv(" ", program);
    g_autofree char *origin = one_line(label ? label : command_line);
    struct recording recording = {.native = !recorder->interpreters, .origin = origin};
    g_auto(GStrv) environment = g_get_environ();
    const int journal = open_journal(&recording, &environment);
    recorder_inject(recorder, &environment);
    const int status = child_run_in_front(program, environment);
    if (still_in_use(journal))
        notice("%s left a process running, and the trace leaves out what that sends from now on",
               program[0]);
    if (!recording.journal->processes)
        fail("nothing recorded: %s (exit status %d) %s", program[0], status, recorder->absence);
    save(&recording, program[0], is_adrift(out) ? place : out);
    return status;
}
