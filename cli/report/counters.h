/* What the processor, or callgrind in its place, counted for each send, net of the floor. */
#pragma once

#include "cli/report/content.h"

/* A whole sentence on what `leader` and `rival` were counted to do on the group's workloads, or ""
 * if nothing was counted of both. It names no cause that was not measured. */
const char *why_it_leads(const struct group *group, const struct subject *leader,
                         const struct subject *rival);

/* A table and a plot for each mean, or for each workload of a small run. */
void add_counters(struct report *report);
/* Those tables on standard output, and one line if there was no PMU. */
void print_counters(const struct view *view);
