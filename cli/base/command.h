/* What every subcommand shares: registration, exit statuses, messages and options. */
#ifndef SENDLAB_CLI_COMMAND_H
#define SENDLAB_CLI_COMMAND_H

#include <getopt.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define SENDLAB_VERSION "0.1.0"

enum status {
    STATUS_FINE = 0,
    STATUS_FINDING = 1,   /* A regression, a missing row or a wrong result. */
    STATUS_BAD_INPUT = 2, /* Bad usage, bad input, or runs that cannot be compared. */
};

struct command {
    const char *name;
    const char *summary; /* One line of `sendlab --help`. */
    const char *usage;   /* What follows "Usage: sendlab NAME ", ending in a newline. */
    int (*run)(int argc, char **argv); /* argv[0] is the subcommand's name. */
};

/* Once in a file: SENDLAB_COMMAND(.name = "stat", .summary = ..., .usage = ..., .run = ...); */
#define SENDLAB_COMMAND(...)                                                                       \
    __attribute__((used, aligned(8),                                                               \
                   section("sendlab_commands"))) static const struct command this_command = {      \
        __VA_ARGS__}

/* Runs the subcommand named by argv[0]. */
int command_run(const struct command *command, int argc, char **argv);
/* The running subcommand's name and arguments, as typed. Ends with NULL. */
const char *const *command_arguments(void);

/* These print "sendlab: ..." and a newline to standard error. fail_usage also points to --help. */
_Noreturn void fail(enum status status, const char *format, ...) G_GNUC_PRINTF(2, 3);
_Noreturn void fail_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);
void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Exits with "no WHAT named 'NAME'" and the nearest of `known`, which ends with NULL. */
_Noreturn void fail_unknown(const char *what, const char *name, const char *const *known);
/* Up to three of `known`, nearest first, between commas. The caller frees it. */
char *nearest_names(const char *name, const char *const *known);

/* getopt_long for a subcommand that takes a command line: long options only, up to the first
 * operand, where it returns -1. It answers --help and refuses unknown options itself. An option's
 * `val` must not be '?' or ':'. */
int next_leading_option(int argc, char **argv, const struct option *options);

/* One option, and where its value goes: exactly one of the pointers is set. */
struct flag {
    const char *name;
    bool *given;
    const char **text;
    GPtrArray *list;  /* As parse_list adds to it. */
    GPtrArray *texts; /* One for each time that it is given. */
    uint32_t *whole;
    double *real;
    double least, most;
};

#define FLAGS(...) ((const struct flag[]){__VA_ARGS__, {0}})

/* Reads all the options, leaving the operands from argv[optind]. `more` may be NULL. */
void read_flags(int argc, char **argv, const struct flag *flags, const struct flag *more);

/* An option's value, or exit with a message that names the option. */
uint64_t parse_integer(const char *option, const char *text, uint64_t least, uint64_t most);
/* Appends the comma-separated items that `list` lacks. */
void parse_list(const char *option, const char *text, GPtrArray *list);

#endif
