/* A progress bar on standard error if that is a terminal, and otherwise a line for each stage. */
#pragma once

#include <stddef.h>

void progress_begin(const char *stage, size_t steps);
/* Says what the next step is. */
void progress_step(const char *detail);
void progress_at(size_t done, const char *detail);
void progress_end(void);
