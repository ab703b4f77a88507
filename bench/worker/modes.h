/* The ways in which a worker runs. Each returns the exit status. */
#pragma once

#include "bench/worker/job.h"

int describe(const char *workloads);
int serve(void);
int run_alone(int count, char **arguments);
/* A worker starts itself in these, to answer `memory` and `simulate`. */
int run_weighed(const char *name, uint64_t seed, const char *workloads);
int run_simulated(const char *name, uint64_t seed, const char *workloads);

/* What the modes share. These print the error and exit, or under --serve send it as the reply. */
_Noreturn void fail(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);
void fail_if_spoiled(const struct job *job);
/* Call once. Loads it at a distance from the runtime that `layout` decides, and checks that the
 * runtime is the right one. `workloads` is NULL, or a shared object whose own take the module's
 * place. */
const struct module *load_module(uint64_t layout, const char *workloads);
/* The file that the runtime really came from; NULL for the floor. */
const char *loaded_library(const struct module *module);
/* That of the sites and of the runtime, where the system lets code be written. */
void move_code_to_new_pages(const struct module *module);
void choose_cpu(int cpu);
void pin_worker(void);
/* Builds the job, with the CPUs that choose_cpu found; false if its row is empty. */
bool create_placed(struct job *job, uint64_t seed, uint64_t layout);
/* A workload of that name, or else a trace. */
struct job *find_job(const struct module *module, const char *name);

/* Where replies go under --serve; otherwise NULL. */
extern FILE *replies;
/* Takes over the reference. */
void print_json(FILE *stream, json_t *value);

/* An absolute name for a file that is named from the worker's folder. */
char *beside_worker(const char *file);
/* Opens `replies`, and sends all other output to the standard error. */
void take_replies(void);
/* Answers the request `memory`. If there is anything to weigh, it does not return: the process
 * starts again, in run_weighed. */
json_t *weigh(const struct job *job);
