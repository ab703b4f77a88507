/* Whole programs as workloads: run to their end on each back end's library, paired against GCC's
 * (docs/programs.md). Their entries have the kind "program" and live as long as the process. */
#ifndef SENDLAB_CLI_PROGRAM_PROGRAM_H
#define SENDLAB_CLI_PROGRAM_PROGRAM_H

#include "cli/measure/plan.h"

/* A user's own are named command-NAME, so that they are never taken for these. */
#define SHIPPED_PREFIX "program-"

/* Appends program-NAME for each recipe in scripts/recipes/. */
void programs_add_shipped(GPtrArray *known);
/* A user's recipe, which is a path that ends in .sh. */
struct workload_entry *program_of_recipe(const char *path);
/* A user's command line, which ends with NULL, to run in the current folder. */
struct workload_entry *program_of_command(const char *const *words);

/* Measures the plan's programs on gcc and on each subject that is a back end's shared `lookup`, and
 * adds their workloads, rows and samples. A run that differs from gcc's exits with status 1. */
void programs_measure(struct results *results, const struct plan *plan);

/* Adds predicted_vs_gcc wherever a back end has both run program-NAME and replayed trace-NAME. */
void programs_predict(struct results *results);
/* The program's CPU time relative to GCC's, if each of its sends changed as a replayed one does (by
 * `replay_ratio`, from `gcc_send_nanoseconds`) and nothing else changed. */
double predicted_ratio(double replay_ratio, double gcc_send_nanoseconds, double sends,
                       double gcc_cpu_milliseconds);

/* Prints the programs' rows, if there are any, to standard output. */
void programs_print_table(const struct results *results);

#endif
