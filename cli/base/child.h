/* Running another program, without a shell. A child never outlives `sendlab`. */
#ifndef SENDLAB_CLI_CHILD_H
#define SENDLAB_CLI_CHILD_H

#include <sys/types.h>

enum { CHILD_NOT_STARTED = 127, CHILD_SIGNALLED = 128 };

/* Only `arguments` is required. Both lists end with NULL. */
struct child {
    const char *const *arguments;   /* The first is looked for in PATH. */
    const char *const *environment; /* Changes to ours: NAME=VALUE sets and NAME unsets. */
    const char *folder;
    char **output; /* Where to store what it prints, for the caller to free; NULL lets it pass. */
    char **errors;
};

/* Returns its exit status, CHILD_SIGNALLED plus a signal's number, or CHILD_NOT_STARTED with the
 * reason in `errors`. Standard input is empty. */
int child_run(const struct child *child);
/* Starts it with pipes to its standard input and from its standard output, or exits. */
pid_t child_start(const struct child *child, int *input, int *output);
/* Returns as child_run does. */
int child_wait(pid_t process);

/* The first line that a command prints, or NULL if it fails. The caller frees it. */
char *child_first_line(const char *folder, const char *const *arguments);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
