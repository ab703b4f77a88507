/* The options and the ending that `gate` and `compare` share. */
#pragma once

#include "cli/base/options.h"
#include "cli/gate/verdict.h"

struct verdict_options {
    const char *thresholds, *markdown, *junit, *csv;
    bool all, strict;
};

/* Reads those options and the command's own, which may be NULL, and returns the operands. */
char **verdict_read_options(struct verdict_options *options, const struct flag *own);
/* Judges, prints the table, writes the files, and returns the exit status. */
enum status comparison_conclude(struct comparison *comparison,
                                const struct verdict_options *options);
