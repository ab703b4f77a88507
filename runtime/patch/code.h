/* Changing code that may be running. */
#ifndef RUNTIME_PATCH_CODE_H
#define RUNTIME_PATCH_CODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <unistd.h>

static inline uintptr_t page_of(uintptr_t address)
{
    return address & ~((uintptr_t)getpagesize() - 1);
}

/* With the lock held. Whether the process may make a page executable; if not, errno says why. */
bool code_is_allowed(void);

/* With the lock held. Every thread goes from the old bytes to the new in one step. If it fails,
 * nothing has changed, and errno says why. */
bool code_replace(uintptr_t address, const void *bytes, size_t size);

#endif
