/* What the processor, or callgrind in its place, counted for each send, net of the floor. */
#pragma once

#include "cli/report/content.h"

/* A whole sentence on what `leader` and `rival` were counted to do on the group's workloads, or ""
 * if nothing was counted of both. It names no cause that was not measured, nor one too small for
 * the `lead`, which is the part of the rival's time that is saved. */
const char *why_it_leads(const struct group *group, const struct subject *leader,
                         const struct subject *rival, double lead);

/* A table and a plot for each mean, or for each workload of a small run, and a sentence if there
 * was no PMU. */
void add_counters(struct report *report);
