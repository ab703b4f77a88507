/* Running a program with its streams in files, and learning what it used. */
#ifndef SENDLAB_CLI_PROGRAM_LAUNCH_H
#define SENDLAB_CLI_PROGRAM_LAUNCH_H

#include <stddef.h>
#include <stdint.h>

struct launch {
    const char *const *words;    /* The first is a path. Ends with NULL. */
    char **environment;          /* NULL for ours. */
    const char *const *settings; /* NAME=VALUE to add to it, ending with NULL; or NULL. */
    const char *folder;          /* NULL for the current one. */
    const char *input;
    const char *output;
    const char *errors;
    int cpu;                 /* To pin it to, or -1. */
    unsigned int time_limit; /* Seconds until SIGALRM, or 0. */
    uint32_t turn_microseconds;
};

/* Of the process and the children that it waited for. */
struct usage {
    int status; /* As child_run gives it. */
    double cpu_milliseconds;
    /* NAN if it is no more than the process had as a copy of us, which the kernel counts too. */
    double peak_bytes;
};

/* Exits with status 2 if it cannot start. */
struct usage launch(const struct launch *request);
/* Runs them all side by side, but one at a time, so that a change in the machine's speed that lasts
 * longer than a round of turns reaches all alike. */
void launch_in_turns(const struct launch *requests, size_t count, struct usage *usages);

#endif
