/* Changes code without a page that is both writable and executable, even through two mappings.
 *
 * The page is mapped again from its file, privately, so that it keeps its name and no file changes.
 * That copy is changed and made executable, and mremap puts it in the page's place. The kernel
 * unmaps the old page on every core before it maps the new, and a thread that faults in between
 * waits, so none runs a mixture and no barrier is needed. */
#include "runtime/patch/code.h"

#include "runtime/base/kernel.h"
#include "runtime/patch/room.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/mman.h>

enum { WRITABLE = PROT_READ | PROT_WRITE, EXECUTABLE = PROT_READ | PROT_EXEC };

/* The kernel says whether it could read the word, and add 0 to it. That takes no /proc. */
bool code_is_read_only(uintptr_t address)
{
    const uint32_t unwatched = 0;
    const uintptr_t word = page_of(address);
    return KERNEL(futex, word, FUTEX_CMP_REQUEUE_PRIVATE, 0, 0, &unwatched) != -EFAULT &&
           KERNEL(futex, &unwatched, FUTEX_WAKE_OP_PRIVATE, 0, 0, word,
                  FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)) == -EFAULT;
}

/* Negative if it fails. */
static intptr_t map_again(const struct image *image, uintptr_t address, size_t length)
{
    if (!image)
        return KERNEL(mmap, NULL, length, WRITABLE, MAP_PRIVATE | MAP_POPULATE | MAP_ANONYMOUS, -1);
    const intptr_t file = image_open(image);
    if (file < 0)
        return file;
    const intptr_t copy = KERNEL(mmap, NULL, length, WRITABLE, MAP_PRIVATE | MAP_POPULATE, file,
                                 page_of(image_offset(image, address)));
    KERNEL(close, file);
    return copy;
}

bool code_replace(const struct image *image, uintptr_t address, const void *bytes, size_t size)
{
    const uintptr_t pages = page_of(address);
    const size_t length = page_of(address + size - 1) + page_size - pages;
    const intptr_t mapped = map_again(image, address, length);
    if (mapped < 0)
        return false;
    char *const copy = (char *)mapped;
    memcpy(copy, (const void *)pages, length);
    memcpy(copy + (address - pages), bytes, size);
    __builtin___clear_cache(copy, copy + length);
    if (KERNEL(mprotect, copy, length, EXECUTABLE | (image ? image_branch_protection(image) : 0)) ==
            0 &&
        KERNEL(mremap, copy, length, length, MREMAP_MAYMOVE | MREMAP_FIXED, pages) >= 0)
        return true;
    KERNEL(munmap, copy, length);
    return false;
}

bool code_is_allowed(void)
{
    const intptr_t trial = map_again(NULL, 0, page_size);
    if (trial < 0)
        return trial == -ENOMEM;
    const bool is_allowed = code_replace(NULL, (uintptr_t)trial, "", 1);
    KERNEL(munmap, trial, page_size);
    return is_allowed;
}
