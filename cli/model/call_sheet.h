/* A log of calls as a CSV file. docs/recording.md gives its columns. */
#pragma once

#include "recording/format/trace.h"

/* Anything that cannot be read for certain exits with status 2 and the cause. */
struct trace *call_sheet_read(const char *path);
