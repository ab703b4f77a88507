/* Drawing selector keys afresh. A key that is the address of a name, or a hash of a number, is luck
 * in a real program, so its luck with collisions belongs in the interval. Keys that count selectors
 * in order keep their order and their distances. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { KEYS_MOST_ADDED = 15 };

/* Registers a few selectors that nothing sends, and seeds keys_lengthen. */
void keys_draw(uint32_t seed);
/* Appends a few characters to a selector's name, if keys_draw was called. */
void keys_lengthen(char *name, size_t room);
