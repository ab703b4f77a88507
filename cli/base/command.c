/* The running subcommand, its messages, and suggestions for a misspelt name. */
#include "cli/base/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_SUGGESTIONS = 3 };

static const struct command *running;
static char **arguments;

int command_run(const struct command *command, char **words)
{
    running = command;
    arguments = words;
    return command->run();
}

const struct command *command_running(void)
{
    return running;
}

const char *const *command_arguments(void)
{
    return (const char *const *)arguments;
}

void notice(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    fflush(stdout);
    fprintf(stderr, "%ssendlab: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", message);
}

void exit_with_usage(void)
{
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

static size_t remoteness(const char *name, const char *known)
{
    return strstr(known, name) ? 0 : edit_distance(name, known);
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
        fail("no %s named '%s'; there are none", what, name);
    fail("no %s named '%s'; the nearest: %s", what, name, nearest_names(name, known));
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
