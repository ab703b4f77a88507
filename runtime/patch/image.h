/* What the dynamic linker knows of the file around a call site. Takes no lock. */
#ifndef RUNTIME_PATCH_IMAGE_H
#define RUNTIME_PATCH_IMAGE_H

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

/* The word at `slot`, if only the dynamic linker writes there, and otherwise 0. */
uintptr_t image_linked_word(const struct image *image, uintptr_t slot);

#endif
