/* The options and the ending that `run` and `sweep` share. */
#ifndef SENDLAB_CLI_COMMANDS_RUN_OPTIONS_H
#define SENDLAB_CLI_COMMANDS_RUN_OPTIONS_H

#include "cli/base/command.h"
#include "cli/measure/plan.h"

/* Reads those options and the command's own, which may be NULL. Checks the destination, so that a
 * mistake costs no time. */
struct run_plan plan_read_options(int argc, char **argv, const struct flag *own);

#define PLAN_USAGE                                                                                 \
    "  --paths P,Q      of lookup, send and inline\n"                                              \
    "  --link HOW       shared (the default), static or both\n"                                    \
    "  --versus A,B:P   also give ratios to these back ends, on the same path or on P\n"           \
    "  --counters E,F   events to count, by sendlab's names or libpfm4's\n"                        \
    "  --simulate       also count instructions with callgrind\n"                                  \
    "  --explain        also count hits, kinds of miss and probe lengths on traces\n"              \
    "  --cold           also time each whole trace from cold\n"                                    \
    "  --pressure N,M   also time each trace with that much other work between sends\n"            \
    "  --interleave     let runs of your own program go side by side, in short turns\n"            \
    "  --exact          take counts and memory only, and time nothing\n"                           \
    "  --precision P    go on until each ratio's 95% interval is within P% either side\n"          \
    "  --time-limit S   but stop after S seconds (230); alone, it aims at 2%\n"                    \
    "  --resume         go on from what was measured for DIR, finished or not\n"                   \
    "  --unchecked      measure a .c file without testing it first\n"                              \
    "  --quick          a first look: 6 sets of 8 rounds, whatever the precision\n"                \
    "  --sets N         that many process sets, whatever the precision (10)\n"                     \
    "  --rounds N       slices that each worker runs in a set (16; 8 if quick)\n"                  \
    "  --slice MS       the length of a slice, or one pass if that is longer (0.5)\n"              \
    "  --seed N         decides what is sent, in what order and from where (1)\n"                  \
    "  --cpu N          the CPU to measure on, by its OS index\n"                                  \
    "  --shard I/N      measure only the I-th of N shares of the workloads\n"                      \
    "  --out DIR        a new folder, or an earlier run's to replace\n"

/* Prints the ranking, saves the folder, draws its report, and frees the results. */
void conclude_run(struct results *results, const struct destination *destination);

#endif
