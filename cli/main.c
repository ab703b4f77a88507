/* The `sendlab` command: finds the subcommand among those that registered themselves. */
#include "cli/base/command.h"
#include "cli/base/lists.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

extern const struct command first_command[] __asm__("__start_sendlab_commands");
extern const struct command end_of_commands[] __asm__("__stop_sendlab_commands");

static const struct command *find_command(const char *name)
{
    GPtrArray *names = g_ptr_array_new();
    for (const struct command *command = first_command; command < end_of_commands; command++) {
        if (g_str_equal(command->name, name)) {
            g_ptr_array_unref(names);
            return command;
        }
        g_ptr_array_add(names, (void *)command->name);
    }
    fail_unknown("command", name, as_words(names));
}

static int compare_commands(const void *left, const void *right)
{
    return strcmp(((const struct command *)left)->name, ((const struct command *)right)->name);
}

static void print_overview(FILE *stream)
{
    const size_t count = (size_t)(end_of_commands - first_command);
    g_autofree struct command *sorted = g_memdup2(first_command, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_commands);
    fputs("Measure and compare ways of dispatching Objective-C messages.\n\n"
          "Usage: sendlab COMMAND [OPTION]...\n\n",
          stream);
    for (size_t index = 0; index < count; index++)
        fprintf(stream, "  %-10s %s\n", sorted[index].name, sorted[index].summary);
    fputs("\n'sendlab COMMAND --help' describes one; 'sendlab --version' prints the version.\n"
          "Exit status: 0 fine; 1 a regression, a missing row or a wrong result;\n"
          "2 bad usage, bad input or runs that cannot be compared.\n",
          stream);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    const char *name = argv[1];
    const bool help =
        g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help");
    int status = STATUS_FINE;
    if (help && argc > 2) {
        char option[] = "--help";
        status = command_run(find_command(argv[2]), (char *[]){argv[2], option, NULL});
    } else if (help) {
        print_overview(stdout);
    } else if (g_str_equal(name, "--version")) {
        puts("sendlab " SENDLAB_VERSION);
    } else {
        status = command_run(find_command(name), argv + 1);
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output: %s", g_strerror(errno));
    return status;
}
