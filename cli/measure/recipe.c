/* A recipe is a bash script with three verbs, each run in the program's folder: `inputs` fills it,
 * `command` prints the command line, and `output` turns what a run printed and wrote into text that
 * every run must repeat. A plain command has no inputs, and its output is what it prints. */
#include "cli/measure/recipe.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"

#include <errno.h>
#include <signal.h>

/* A run is given up as hung after this many seconds and this many times the reference's. */
enum { LEAST_TIME_LIMIT = 60, SLOWDOWN_LIMIT = 200 };

bool program_is_shipped(const struct program *program)
{
    return g_str_has_prefix(program->entry->facts.name, SHIPPED_PROGRAM);
}

static const char *scratch_file(const struct program *program, const char *name)
{
    return format_text("%s/%s", program->scratch, name);
}

static GBytes *map_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
    if (!file)
        fail("%s", error->message);
    return g_mapped_file_get_bytes(file);
}

/* The end of a file of messages, to follow a line of ours. The caller frees it. */
static char *last_words(const char *path)
{
    enum { SHOWN_BYTES = 2000 };
    g_autoptr(GBytes) bytes = map_file(path);
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const size_t shown = MIN(size, SHOWN_BYTES);
    return g_strchomp(size ? g_strdup_printf("\n%.*s", (int)shown, text + size - shown)
                           : g_strdup(""));
}

/* Returns the file that holds what the verb printed. */
static const char *run_verb(const struct program *program, const char *verb, const char *input)
{
    const char *output = scratch_file(program, verb),
               *errors = scratch_file(program, "recipe-errors");
    const struct child bash = {.arguments =
                                   WORDS("bash", program->recipe, verb, program->entry->size),
                               .folder = program->folder,
                               .files = {input, output, errors}};
    const int status = child_wait(child_start(&bash, NULL, NULL), 0, NULL);
    if (status != 0)
        fail("%s %s ended with status %d%s", program->recipe, verb, status, last_words(errors));
    return output;
}

static void read_command(struct program *program)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(run_verb(program, "command", "/dev/null"), &text, NULL, NULL) ||
        !*g_strchomp(text))
        fail("%s command printed no command line", program->recipe);
    program->words = g_strsplit(text, "\n", 0);
}

static const char *comparable_output(const struct program *program)
{
    const char *printed = scratch_file(program, "printed");
    return program->recipe ? run_verb(program, "output", printed) : printed;
}

static const char *hash_of(const struct program *program)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (program->entry->size)
        g_checksum_update(checksum, (const guchar *)program->entry->size, -1);
    for (char **word = program->words + 1; *word; word++)
        g_checksum_update(checksum, (const guchar *)*word, (gssize)strlen(*word) + 1);
    for (const char *const *path = WORDS(program->executable, program->recipe); *path; path++) {
        g_autoptr(GBytes) bytes = map_file(*path);
        g_checksum_update(checksum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
    return format_text("%.16s", g_checksum_get_string(checksum));
}

/* The command line, with the subject's own build of the program if it has one. */
static const char *const *words_for(const struct program *program, const struct subject *subject)
{
    if (subject->foundation && !g_hash_table_contains(program->rebuilt, subject->foundation)) {
        char **words = g_strdupv(program->words);
        g_free(words[0]);
        words[0] = g_strconcat(subject->foundation, strrchr(program->executable, '/'), NULL);
        g_hash_table_insert(program->rebuilt, (void *)subject->foundation, words);
    }
    return subject->foundation ? g_hash_table_lookup(program->rebuilt, subject->foundation)
                               : (void *)program->words;
}

struct linkage program_linkage(const struct program *program, const struct subject *subject,
                               uint32_t set)
{
    return linkage_of(*words_for(program, subject), subject, set);
}

const char *program_obstacle(const struct program *program, const struct subject *subject,
                             uint32_t set)
{
    const char *obstacle =
        program->absence ? NULL : program_linkage(program, subject, set).obstacle;
    return obstacle ? format_text("%s %s", strrchr(program->executable, '/') + 1, obstacle) : NULL;
}

void program_learn(struct program *program, const struct subject *reference)
{
    const char *const *settings = WORDS(program_linkage(program, reference, 0).setting);
    program->reference = reference->id.backend;
    const int64_t start = g_get_monotonic_time();
    program->status = program_run(program, reference, settings, -1);
    program->time_limit = (unsigned int)(LEAST_TIME_LIMIT + (g_get_monotonic_time() - start) *
                                                                SLOWDOWN_LIMIT / G_USEC_PER_SEC);
    const char *name = program->entry->facts.name;
    g_autofree char *complaint = last_words(scratch_file(program, "errors"));
    if (program->status > CHILD_SIGNALLED)
        fail("%s fails on its reference, %s, with status %d%s", name, program->reference,
             program->status, complaint);
    if (program->status != 0 && !program_is_shipped(program))
        notice("%s ends with status %d on %s%s", name, program->status, program->reference,
               complaint);
    program->expected = scratch_file(program, "expected");
    if (rename(comparable_output(program), program->expected) != 0)
        fail("%s: %s", program->scratch, g_strerror(errno));
    program_check(program, program_run(program, reference, settings, -1), reference);
}

/* Foundation makes objects of the environment, so a shipped program gets the one it was traced in.
 */
static char **traced_environment(const char *home)
{
    char **environment = g_strdupv((char **)WORDS("LC_ALL=C", "TZ=UTC"));
    environment = g_environ_setenv(environment, "HOME", home, TRUE);
    for (const char *const *name = WORDS("PATH", "LD_LIBRARY_PATH"); *name; name++)
        if (g_getenv(*name))
            environment = g_environ_setenv(environment, *name, g_getenv(*name), TRUE);
    return environment;
}

static void make_folders(struct program *program)
{
    program->scratch = stage_folder(NULL);
    if (!program->recipe)
        return;
    program->folder = scratch_file(program, "work");
    make_parent(scratch_file(program, "work/"));
}

struct program *program_prepare(struct workload_entry *entry)
{
    struct program *program = g_new(struct program, 1);
    *program = (struct program){.entry = entry,
                                .recipe = entry->command ? NULL : entry->argument,
                                .words = g_strdupv((char **)entry->command),
                                .rebuilt = g_hash_table_new(NULL, NULL),
                                .copies = g_ptr_array_new()};
    make_folders(program);
    if (program->recipe) {
        if (program_is_shipped(program)) {
            program->environment = traced_environment(program->scratch);
            read_command(program);
            g_autofree char *found = g_find_program_in_path(program->words[0]);
            if (!found && !strchr(program->words[0], '/')) {
                program->absence =
                    format_text("%s is not installed; run make setup", program->words[0]);
                notice("%s", program->absence);
                return program;
            }
        }
        run_verb(program, "inputs", "/dev/null");
        g_strfreev(program->words);
        read_command(program);
    }
    g_autofree char *name = strchr(program->words[0], '/')
                                ? g_canonicalize_filename(program->words[0], program->folder)
                                : g_strdup(program->words[0]);
    program->executable = linkage_find_program(name);
    g_free(program->words[0]);
    program->words[0] = g_strdup(program->executable);
    program->entry->facts.hash = hash_of(program);
    return program;
}

const struct program *program_copy(const struct program *original, size_t number)
{
    while (original->copies->len < number) {
        struct program *copy = g_memdup2(original, sizeof *original);
        make_folders(copy);
        if (copy->recipe)
            run_verb(copy, "inputs", "/dev/null");
        g_ptr_array_add(original->copies, copy);
    }
    return number ? original->copies->pdata[number - 1] : original;
}

struct launch program_launch(const struct program *program, const struct subject *subject,
                             const char *const *settings)
{
    const struct child child = {
        .arguments = words_for(program, subject),
        .inherited = program->environment,
        .environment = settings,
        .folder = program->folder,
        .files = {"/dev/null", scratch_file(program, "printed"), scratch_file(program, "errors")}};
    return (struct launch){.child = child, .time_limit = program->time_limit};
}

int program_run(const struct program *program, const struct subject *subject,
                const char *const *settings, int cpu)
{
    struct launch launch = program_launch(program, subject, settings);
    launch_in_turns(&launch, 1, cpu);
    return launch.status;
}

/* How a run differs from the first, or NULL. */
static const char *difference(const struct program *program, int status)
{
    if (status == CHILD_SIGNALLED + SIGALRM)
        return format_text("it did not end within %u s", program->time_limit);
    if (status != program->status)
        return format_text("its status is %d, not %d", status, program->status);

    g_autoptr(GBytes) expected = map_file(program->expected);
    g_autoptr(GBytes) actual = map_file(comparable_output(program));
    if (g_bytes_equal(expected, actual))
        return NULL;
    const char *left = g_bytes_get_data(expected, NULL);
    const char *right = g_bytes_get_data(actual, NULL);
    const size_t shorter = MIN(g_bytes_get_size(expected), g_bytes_get_size(actual));
    size_t line = 1;
    for (size_t index = 0; index < shorter && left[index] == right[index]; index++)
        line += left[index] == '\n';
    return format_text("its output differs at line %zu", line);
}

void program_check(const struct program *program, int status, const struct subject *subject)
{
    const char *how = difference(program, status);
    if (!how)
        return;
    const char *name = program->entry->facts.name;
    g_autofree char *complaint = last_words(scratch_file(program, "errors"));
    const char *backend = subject->foundation
                              ? format_text("%s/%s", subject->id.backend, subject->id.path->name)
                              : subject->id.backend;
    if (g_str_equal(backend, program->reference))
        fail("%s does not repeat itself on %s: %s. A recipe can filter its output and "
             "clean up after it (docs/programs.md)%s",
             name, backend, how, complaint);
    fail_with_finding("%s goes wrong on %s: %s%s", name, backend, how, complaint);
}
