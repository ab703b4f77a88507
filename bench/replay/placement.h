/* Other places for a trace's keys, to show how much of a count of misses is luck. Placement 0 is
 * the usual one, and each other number gives the same one every time. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The order in which to register selectors, which decides their keys. The caller frees it. */
uint32_t *placement_order(uint32_t placement, uint32_t count);
/* Bytes to add to a class, which move those that follow. */
size_t placement_padding(uint32_t placement, uint32_t cls);
/* Uses up some of the versions that a back end may give to classes. Each is one miss. */
void placement_skip_versions(uint32_t placement);
