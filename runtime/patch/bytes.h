/* A program may have a memcpy of its own, which patching must not run. In a file that includes
 * this, such calls come to bytes.c instead, and so do those that the compiler makes up. */
#pragma once

#include <string.h>

void *bytes_copy(void *to, const void *from, size_t size);
void *bytes_set(void *to, int value, size_t size);
int bytes_compare(const void *first, const void *second, size_t size);

__asm__("memcpy = bytes_copy; memset = bytes_set; memcmp = bytes_compare; bcmp = bytes_compare");
