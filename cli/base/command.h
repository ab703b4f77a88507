/* What every subcommand shares: registration, exit statuses and messages. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define SENDLAB_VERSION "0.1.0"

enum status {
    STATUS_FINE = 0,
    STATUS_FINDING = 1,   /* A regression, a missing row or a wrong result. */
    STATUS_BAD_INPUT = 2, /* Bad usage, bad input, or runs that cannot be compared. */
};

struct command {
    const char *name;
    const char *summary;  /* One line of `sendlab --help`. */
    const char *operands; /* What follows "sendlab NAME [OPTION]..." in its own --help. */
    const char *details;  /* What ends that, or NULL. */
    bool takes_program;   /* Its options end at the first operand. */
    int (*run)(void);
};

/* Once in a file: SENDLAB_COMMAND(.name = "stat", .summary = ..., .run = ...); */
#define SENDLAB_COMMAND(...)                                                                       \
    __attribute__((used, aligned(8),                                                               \
                   section("sendlab_commands"))) static const struct command this_command = {      \
        __VA_ARGS__}

int command_run(const struct command *command, char **words);
const struct command *command_running(void);
/* The running subcommand's name and arguments, as typed. Ends with NULL. */
const char *const *command_arguments(void);

/* Prints "sendlab: ..." and a newline to standard error. */
void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The same, and then the command ends. fail_usage also points to --help. */
#define fail(...) (notice(__VA_ARGS__), exit(STATUS_BAD_INPUT))
#define fail_with_finding(...) (notice(__VA_ARGS__), exit(STATUS_FINDING))
#define fail_usage(...) (notice(__VA_ARGS__), exit_with_usage())
_Noreturn void exit_with_usage(void);

/* Exits with "no WHAT named 'NAME'" and the nearest of `known`, which ends with NULL. */
_Noreturn void fail_unknown(const char *what, const char *name, const char *const *known);
/* Up to three of `known`, nearest first, between commas. The caller frees it. */
char *nearest_names(const char *name, const char *const *known);

/* Appends the comma-separated items that `list` lacks. */
void parse_list(const char *option, const char *text, GPtrArray *list);
