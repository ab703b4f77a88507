/* Running another program, without a shell. A child never outlives `sendlab`. */
#pragma once

#include "cli/base/lists.h"

#include <sys/resource.h>
#include <sys/types.h>

enum { CHILD_STOPPED = -1, CHILD_NOT_STARTED = 127, CHILD_SIGNALLED = 128 };

/* Only `arguments` is required. The lists end with NULL. */
struct child {
    const char *const *arguments;   /* The first is looked for in PATH. */
    char **inherited;               /* An environment in place of ours. */
    const char *const *environment; /* Changes to it: NAME=VALUE sets and NAME unsets. */
    const char *folder;
    /* For child_run: where to store what it prints, for the caller to free; NULL lets it pass. */
    char **output, **errors;
    const char *files[3];       /* For child_start: its standard streams, by their numbers. */
    void (*set_up)(void *data); /* Runs in the child, just before exec. */
    void *data;
};

/* Returns its exit status, CHILD_SIGNALLED plus a signal's number, or CHILD_NOT_STARTED with the
 * reason in `errors`. Standard input is empty. */
int child_run(const struct child *child);
/* Starts it or exits. Makes pipes to its input and from its output, where these are not NULL. */
pid_t child_start(const struct child *child, int *input, int *output);
/* Takes the options and the account of wait4. Returns as child_run does, or CHILD_STOPPED. */
int child_wait(pid_t process, int options, struct rusage *used);
double cpu_seconds(const struct rusage *used);

/* Runs the user's own program as a shell would, with all our descriptors. A signal that would end
 * us is passed on to it, and we outlast it. Exits if it cannot start. */
int child_run_in_front(char **arguments, char **environment);

/* The first line that a command prints, or NULL if it fails. Its `complaint`, if that is wanted, is
 * "" or starts on a new line. Both are interned. */
const char *child_first_line(const char *folder, const char *const *arguments,
                             const char **complaint);
