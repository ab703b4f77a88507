/* Finding workloads by name, and the traces that a command is given. */
#pragma once

#include "cli/model/subject.h"
#include "cli/model/workload.h"
#include "recording/format/trace.h"

/* All of these give struct workload_entry. */
GPtrArray *workloads_known(const char *root);
/* What a tree has by that name, family or path, or in that group: usual, all, or a suite's name. */
GPtrArray *workloads_named(const char *root, const char *name);
/* The same for the workspace. Exits with the nearest names if one names nothing. */
GPtrArray *workloads_choose(const GPtrArray *names);
_Noreturn void fail_unknown_workload(const char *name);
/* Unless it is there already. Exits if another has its name. */
void workloads_add(GPtrArray *chosen, struct workload_entry *entry);
/* Adds a user's command line, which ends with NULL, to run in the current folder. */
void workloads_add_command(GPtrArray *chosen, const char *const *words);
/* Adds, for each trace, a workload from cold and one for each uint32_t level of pressure. */
void workloads_add_variants(GPtrArray *chosen, bool is_cold, const GArray *pressures);

/* In workload_file.c. Builds a user's C file and gives its workloads, or exits with the cause. */
const GPtrArray *workloads_in_file(const char *root, const char *path);
/* The shared object from which that back end's workers load it, built on first use; or NULL. */
const char *workload_object(const struct workload_entry *entry, const struct backend *backend);

/* Loads a file, or the shipped trace-PROGRAM, or exits with the cause. */
struct trace *trace_from_argument(const char *argument);

void trace_save(const struct trace *trace, enum trace_form form, const char *path);

/* Replay times such sends as queries, which is seldom what a trace's author meant. */
void warn_if_unanswered(const struct trace *trace, const char *name);
