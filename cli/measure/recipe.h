/* One program with its inputs, ready to be run again and again with its output checked. */
#pragma once

#include "cli/measure/turns.h"
#include "cli/model/workload.h"

struct program {
    struct workload_entry *entry;
    const char *recipe;  /* NULL for a plain command. */
    const char *absence; /* NULL, or that a shipped program is not installed. */
    char **words;
    char *executable;
    char **environment;   /* NULL for ours. */
    const char *folder;   /* Where it runs; NULL for the current one. */
    const char *scratch;  /* Holds what it prints. */
    int status;           /* On GCC's runtime. */
    const char *expected; /* The file of its output there. */
    unsigned int time_limit;
    GPtrArray *copies;
};

/* Makes the inputs, learns the right output from GCC's runtime, and sets the workload's hash. The
 * result lives as long as the process. */
struct program *program_prepare(struct workload_entry *entry);

/* Number 0 is the original. Each other has a folder and inputs of its own, to run beside it. */
const struct program *program_copy(const struct program *original, size_t number);
bool program_is_shipped(const struct program *program);

/* Runs it once on `cpu`, with variables such as the one that selects a library, and starts no other
 * process. Returns its status. Then program_check exits unless the run did what it does on GCC's
 * runtime. */
int program_run(const struct program *program, const char *const *settings, int cpu);
struct launch program_launch(const struct program *program, const char *const *settings);
void program_check(const struct program *program, int status, const char *backend);
