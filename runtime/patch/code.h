/* Changing code that may be running. All of this needs the lock. */
#ifndef RUNTIME_PATCH_CODE_H
#define RUNTIME_PATCH_CODE_H

#include "runtime/patch/image.h"

/* Set while there is one thread, and its signals are blocked. */
extern bool code_has_no_other_user;

/* Whether the process may make new code. */
bool code_is_allowed(void);

/* Whether the page is still as code is loaded: it can be read and cannot be written. */
bool code_is_read_only(uintptr_t address);

/* Every thread goes from the old bytes to the new in one step. If it fails, nothing has changed.
 * The image is NULL for a stub. `is_copy` says that the pages have been written before, or have no
 * file. */
bool code_replace(const struct image *image, bool is_copy, uintptr_t address, const void *bytes,
                  size_t size);

#endif
