/* The machine's CPUs and caches, by hwloc. Only CPUs that the process started with are seen. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { TOPOLOGY_BEST_CPU = -1 };

/* Call once. Ranks the CPUs, with `first` (an OS index) at the head, and takes
 * memory from that CPU's node from then on, even before the thread is pinned. Returns NULL or an
 * error. */
const char *topology_load(int first);
uint32_t topology_cpu_count(void);
/* The OS index of the CPU of this rank. */
int topology_cpu(uint32_t rank);
/* Pins the calling thread and its new memory, and confirms that it moved. */
bool topology_pin(uint32_t rank);
/* The `machine` of protocol.h. It has the caches only if no CPU was named. */
json_t *topology_describe(void);
