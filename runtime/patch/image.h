/* What the dynamic linker knows of the file around a call site, which takes no lock; and
 * changing its code. */
#pragma once

#include "runtime/patch/bytes.h"

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

struct image {
    const struct link_map *file;
    const Elf64_Phdr *headers;
    size_t header_count;
};

/* False if the address is in no loaded file. */
bool image_find(uintptr_t address, struct image *image);

/* How many bytes from `address` on are the file's read-only code. */
size_t image_code_after(const struct image *image, uintptr_t address);

/* Copies `size` bytes of that code, with zeros past its end. */
void image_read_code(const struct image *image, uintptr_t address, void *bytes, size_t size);

/* A descriptor. It is negative if the file's name no longer leads to what was loaded. */
intptr_t image_open(const struct image *image);
/* Where in the file a loaded address is. */
uintptr_t image_offset(const struct image *image, uintptr_t address);
/* PROT_BTI if the file's code is loaded with it, and otherwise 0. */
int image_branch_protection(const struct image *image);

/* Makes the file's own calls of the function with that name go to another. False if it has none. */
bool image_redirect(const struct image *image, const char *name, uintptr_t function);

/* The word at `slot`, if only the dynamic linker writes there, and otherwise 0. */
uintptr_t image_linked_word(const struct image *image, uintptr_t slot);

/* Changing code that may be running, in code.c. These need the lock. */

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
