/* The scales: a library that is preloaded into a worker to weigh its runtime, as docs/method.md
 * describes. Nothing that is timed has it. It finds the runtime's library in the worker's command
 * line, which is `WORKER --weigh LIBRARY ...`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The bytes that the runtime holds now. */
uint64_t scales_read(void) __attribute__((weak, visibility("default")));
/* The runtime has just made this object, which is the workload's. */
void scales_leave_out(const void *object) __attribute__((weak, visibility("default")));

/* Between the library's own files. */
bool runtime_is_calling(const void *return_address) __attribute__((visibility("hidden")));
uint64_t runtime_heap_bytes(void) __attribute__((visibility("hidden")));
