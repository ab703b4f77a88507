/* One program with its inputs, ready to be run again and again with its output checked. */
#pragma once

#include "cli/build/linkage.h"
#include "cli/measure/turns.h"
#include "cli/model/subject.h"
#include "cli/model/workload.h"

struct program {
    struct workload_entry *entry;
    const char *recipe;  /* NULL for a plain command. */
    const char *absence; /* NULL, or that a shipped program is not installed. */
    char **words;
    GHashTable *rebuilt; /* From a subject's Foundation to the words that run the program there. */
    char *executable;
    char **environment;    /* NULL for ours. */
    const char *folder;    /* Where it runs; NULL for the current one. */
    const char *scratch;   /* Holds what it prints. */
    const char *reference; /* The subject that says what is right, once that is learnt. */
    int status;            /* On the reference. */
    const char *expected;  /* The file of its output there. */
    unsigned int time_limit;
    GPtrArray *copies;
};

/* Makes the inputs and sets the workload's hash. The result lives as long as the process. */
struct program *program_prepare(struct workload_entry *entry);
struct linkage program_linkage(const struct program *program, const struct subject *subject,
                               uint32_t set);
/* Why it is installed and cannot run on the library that the subject has in that set, or NULL. */
const char *program_obstacle(const struct program *program, const struct subject *subject,
                             uint32_t set);
/* Learns the right output from a subject that can run it. */
void program_learn(struct program *program, const struct subject *reference);

/* Number 0 is the original. Each other has a folder and inputs of its own, to run beside it. */
const struct program *program_copy(const struct program *original, size_t number);
bool program_is_shipped(const struct program *program);

/* Runs it once on `cpu`, with variables such as the one that selects a library, and starts no other
 * process. Returns its status. Then program_check exits unless the run did what it does on the
 * reference. */
int program_run(const struct program *program, const struct subject *subject,
                const char *const *settings, int cpu);
struct launch program_launch(const struct program *program, const struct subject *subject,
                             const char *const *settings);
void program_check(const struct program *program, int status, const struct subject *subject);
