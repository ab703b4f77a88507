/* Joining the shards of a run, and setting different machines side by side. */
#pragma once

#include "cli/model/results.h"

/* `names` has a machine's name for each folder, or is NULL for their CPUs' models. Exits if two
 * runs of one name cannot be joined. */
struct results *merge_runs(char *const *folders, char *const *names, bool *lacks_shard);
