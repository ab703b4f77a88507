/* The options and the ending that the commands which measure share. */
#pragma once

#include "cli/base/options.h"
#include "cli/measure/plan.h"

/* A plan of the defaults, for flags to point into. */
struct run_plan plan_new(void);
/* Reads the shared options and the command's own, and returns the operands. */
char **plan_read_options(struct run_plan *plan, const struct flag *own);

/* `usual` is the command's default, or NULL. */
struct flag backends_flag(const struct run_plan *plan, const char *usual);
struct flag workloads_flag(const struct run_plan *plan, const char *usual);
struct flag paths_flag(const struct run_plan *plan, const char *usual);
struct flag seed_flag(struct schedule *schedule);
struct flag cpu_flag(struct schedule *schedule);
struct flag out_flag(const char **folder);

/* For a command's details. Completion offers the groups from these lines. */
#define BACKENDS_HELP                                                                              \
    "\nBACKENDS are names, .c files or groups, between commas. 'NAME[P=V]' sets a\n"               \
    "parameter, and NAME/PATH takes one path. The group 'all' is core and peers.\n"                \
    "NAME=LIBRARY, NAME=PREFIX or NAME=LIBRARY+ADAPTER.c is a runtime of your own.\n"              \
    "Groups of BACKENDS: core twins variants peers all\n"
#define WORKLOADS_HELP                                                                             \
    "\nWORKLOADS are names, families, trace files, .sh recipes or groups, between commas.\n"       \
    "Groups of WORKLOADS: usual traces programs all objc-traces ruby-traces python-traces "        \
    "objc-programs\n  rebuilt-programs\n"

/* Prints the ranking, saves the folder, draws its report, and frees the results. */
void conclude_run(struct results *results, const struct destination *destination);
