/* One program with its inputs, ready to be run again and again with its output checked. */
#ifndef SENDLAB_CLI_PROGRAM_RECIPE_H
#define SENDLAB_CLI_PROGRAM_RECIPE_H

#include "cli/measure/launch.h"
#include "cli/measure/measure.h"

struct program {
    struct workload_entry entry;
    const char *recipe; /* NULL for a plain command. */
    bool shipped;
    char **words;

    /* From program_prepare on. */
    char *executable;
    char **environment;  /* NULL for ours. */
    char *folder;        /* Where it runs; NULL for the current one. */
    const char *scratch; /* Holds what it prints. */
    int status;          /* On GCC's runtime. */
    unsigned int time_limit;
};

/* Makes the inputs, learns the right output from GCC's runtime, and sets the workload's hash.
 * Returns NULL, or for a shipped program that is not installed, a message that says so. */
const char *program_prepare(struct program *program);

/* Runs it once on `cpu`, with the LD_LIBRARY_PATH=... that selects a library, and starts no other
 * process. Then program_check exits unless the run did what it does on GCC's runtime. */
struct usage program_run(const struct program *program, const char *search_path, int cpu);
void program_check(const struct program *program, const struct usage *run, const char *backend);

#endif
