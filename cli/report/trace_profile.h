/* A trace's profile as text, and as CSV files and plots. docs/traces.md describes the files. */
#pragma once

#include "recording/format/profile.h"

/* Lists that many of the hottest sites and pairs. */
void trace_profile_print(const struct trace *trace, const struct trace_profile *profile,
                         uint32_t rows);
/* Each file is replaced whole, and the folder's other files are left. A failure exits. */
void trace_profile_write(const struct trace *trace, const struct trace_profile *profile,
                         const char *folder);
