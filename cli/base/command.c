/* Messages, option parsing and suggestions for the subcommands. */
#include "cli/base/command.h"

#include "cli/base/lists.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_SUGGESTIONS = 3 };

static const struct command *running;
static char **arguments;

int command_run(const struct command *command, int argc, char **argv)
{
    running = command;
    arguments = g_strdupv(argv); /* getopt_long reorders argv. */
    return command->run(argc, argv);
}

const char *const *command_arguments(void)
{
    return (const char *const *)arguments;
}

G_GNUC_PRINTF(1, 0) static void print_message(const char *format, va_list values)
{
    g_autofree char *message = g_strdup_vprintf(format, values);
    fflush(stdout);
    fprintf(stderr, "%ssendlab: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", message);
}

void notice(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_message(format, values);
    va_end(values);
}

void fail(enum status status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_message(format, values);
    va_end(values);
    exit((int)status);
}

void fail_usage(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_message(format, values);
    va_end(values);
    fprintf(stderr, "Try 'sendlab %s%s--help'.\n", running ? running->name : "",
            running ? " " : "");
    exit(STATUS_BAD_INPUT);
}

/* Levenshtein's distance, ignoring case. */
static size_t edit_distance(const char *from, const char *to)
{
    const size_t length = strlen(to);
    size_t *costs = g_new0(size_t, length + 1);
    for (size_t column = 0; column <= length; column++)
        costs[column] = column;
    for (; *from; from++) {
        size_t diagonal = costs[0]++;
        for (size_t column = 1; column <= length; column++) {
            const size_t replace =
                diagonal + (g_ascii_tolower(*from) != g_ascii_tolower(to[column - 1]));
            const size_t insert_or_delete = MIN(costs[column], costs[column - 1]) + 1;
            diagonal = costs[column];
            costs[column] = MIN(replace, insert_or_delete);
        }
    }
    const size_t distance = costs[length];
    g_free(costs);
    return distance;
}

static size_t remoteness(const char *name, const char *candidate)
{
    return strstr(candidate, name) ? 0 : edit_distance(name, candidate);
}

static int compare_remoteness(const void *left, const void *right, void *name)
{
    return (int)remoteness(name, *(char *const *)left) -
           (int)remoteness(name, *(char *const *)right);
}

char *nearest_names(const char *name, const char *const *known)
{
    g_auto(GStrv) sorted = g_strdupv((char **)known);
    const guint count = g_strv_length(sorted);
    g_qsort_with_data(sorted, (int)count, sizeof *sorted, compare_remoteness, (void *)name);
    GString *text = g_string_new("");
    for (guint index = 0; index < MIN(count, MOST_SUGGESTIONS); index++)
        g_string_append_printf(text, "%s%s", index ? ", " : "", sorted[index]);
    return g_string_free(text, FALSE);
}

void fail_unknown(const char *what, const char *name, const char *const *known)
{
    if (!known || !known[0])
        fail(STATUS_BAD_INPUT, "no %s named '%s'; there are none", what, name);
    fail(STATUS_BAD_INPUT, "no %s named '%s'; the nearest: %s", what, name,
         nearest_names(name, known));
}

static int read_option(int argc, char **argv, const char *mode, const struct option *options)
{
    opterr = 0;
    const int code = getopt_long(argc, argv, mode, options, NULL);
    if (code == ':')
        fail_usage("%s needs a value", argv[optind - 1]);
    if (code != '?')
        return code;

    const char *typed = argv[optind - 1];
    if (g_str_equal(typed, "--help") || g_str_equal(typed, "-h")) {
        printf("%s.\n\nUsage: sendlab %s %s", running->summary, running->name, running->usage);
        exit(STATUS_FINE);
    }
    if (!g_str_has_prefix(typed, "--"))
        fail_usage("no option named '-%c'", optopt);
    if (optopt)
        fail_usage("%s: this option takes no value", typed);
    GPtrArray *known = g_ptr_array_new();
    for (; options && options->name; options++)
        g_ptr_array_add(known, g_strconcat("--", options->name, NULL));
    g_ptr_array_add(known, g_strdup("--help"));
    fail_unknown("option", g_strndup(typed, strcspn(typed, "=")), as_words(known));
}

int next_leading_option(int argc, char **argv, const struct option *options)
{
    return read_option(argc, argv, "+:", options);
}

uint64_t parse_integer(const char *option, const char *text, uint64_t least, uint64_t most)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        fail_usage("%s takes a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                   ", not '%s'",
                   option, least, most, text);
    return value;
}

static double parse_real(const char *option, const char *text, double least, double most)
{
    char *end = NULL;
    const double value = g_ascii_strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most))
        fail_usage("%s takes a number from %g to %g, not '%s'", option, least, most, text);
    return value;
}

void parse_list(const char *option, const char *text, GPtrArray *list)
{
    /* A file's name may hold commas, and so may NAME[P=V,Q=W]. */
    const char *separator = g_file_test(text, G_FILE_TEST_IS_REGULAR) ? "\n" : ",(?![^[]*\\])";
    g_auto(GStrv) items = g_regex_split_simple(separator, text, G_REGEX_RAW, 0);
    bool any = false;
    for (char **item = items; *item; item++) {
        if (!*g_strstrip(*item))
            continue;
        any = true;
        if (!g_ptr_array_find_with_equal_func(list, *item, g_str_equal, NULL))
            g_ptr_array_add(list, g_strdup(*item));
    }
    if (!any)
        fail_usage("%s needs at least one name", option);
}

static void take_flag(const struct flag *flag)
{
    g_autofree char *name = g_strconcat("--", flag->name, NULL);
    if (flag->given)
        *flag->given = true;
    else if (flag->text)
        *flag->text = optarg;
    else if (flag->list)
        parse_list(name, optarg, flag->list);
    else if (flag->texts)
        g_ptr_array_add(flag->texts, optarg);
    else if (flag->whole)
        *flag->whole =
            (uint32_t)parse_integer(name, optarg, (uint64_t)flag->least, (uint64_t)flag->most);
    else
        *flag->real = parse_real(name, optarg, flag->least, flag->most);
}

void read_flags(int argc, char **argv, const struct flag *flags, const struct flag *more)
{
    enum { FIRST_CODE = 256 };
    g_autoptr(GArray) options = g_array_new(TRUE, TRUE, sizeof(struct option));
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (; flags; flags = g_steal_pointer(&more))
        for (const struct flag *flag = flags; flag->name; flag++) {
            const struct option option = {flag->name, !flag->given, NULL,
                                          FIRST_CODE + (int)all->len};
            g_array_append_val(options, option);
            g_ptr_array_add(all, (void *)flag);
        }
    for (int code; (code = read_option(argc, argv, ":", (void *)options->data)) != -1;)
        take_flag(all->pdata[code - FIRST_CODE]);
}
