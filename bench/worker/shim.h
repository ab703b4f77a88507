/* Google Benchmark for C. A benchmark crosses into C++ once for a whole batch of iterations. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct shim_state;
typedef void (*shim_function)(struct shim_state *state, void *context);

/* Takes Google Benchmark's flags out of the arguments. */
void shim_initialize(int *count, char **arguments);
/* With 0 iterations the library chooses. */
void shim_register(const char *name, shim_function function, void *context, uint64_t iterations);
/* Runs and prints what the flags select, and returns how many that was. */
size_t shim_run_registered(void);
/* Runs one function in silence, and returns the nanoseconds of wall time that it was timed for. */
double shim_time(shim_function function, void *context, uint64_t iterations);

/* The first call starts the clock and gives the iterations to run; the second stops it with 0. */
uint64_t shim_next_batch(struct shim_state *state);
void shim_pause(struct shim_state *state);
void shim_resume(struct shim_state *state);
void shim_skip(struct shim_state *state, const char *reason);
void shim_set_sends(struct shim_state *state, uint64_t per_iteration);
void shim_set_counter(struct shim_state *state, const char *name, double value);
void shim_set_label(struct shim_state *state, const char *label);

#ifdef __cplusplus
}
#endif
