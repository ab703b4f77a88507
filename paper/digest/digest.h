/* Reads a study for the paper. Every interval is worked out here, by the code that `sendlab` uses,
 * so the paper only chooses and words them. */
#ifndef SENDLAB_PAPER_DIGEST_H
#define SENDLAB_PAPER_DIGEST_H

#include "cli/analysis/view.h"
#include "cli/base/format.h"
#include "cli/base/table.h"

/* Every figure of a run, and the paired ratios between its subjects. */
json_t *run_as_json(const struct view *view);

/* Adds the table of targets to `tables`. `views` starts with the main run. */
struct table *targets_table(GPtrArray *tables, const GPtrArray *views);

#endif
