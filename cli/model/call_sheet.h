/* A log of calls as a CSV file. docs/your-vm.md gives its columns. */
#pragma once

#include "recording/format/trace.h"

/* `renamings` holds texts of the form OURS=THEIRS, and may be NULL. Anything that cannot be read
 * for certain exits with status 2 and the cause. */
struct trace *call_sheet_read(const char *path, const GPtrArray *renamings);
