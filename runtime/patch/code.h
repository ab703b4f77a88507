/* Changing code that may be running. All of this needs the lock. */
#ifndef RUNTIME_PATCH_CODE_H
#define RUNTIME_PATCH_CODE_H

#include "runtime/patch/image.h"

/* Whether the process may make new code. */
bool code_is_allowed(void);

/* Whether the page is still as code is loaded: it can be read and cannot be written. */
bool code_is_read_only(uintptr_t address);

/* Every thread goes from the old bytes to the new in one step. If it fails, nothing has changed.
 * The image is NULL for a stub. */
bool code_replace(const struct image *image, uintptr_t address, const void *bytes, size_t size);

#endif
