/* Changes code without a page that is both writable and executable, even through two mappings.
 *
 * The page is mapped again from its file, privately, so that it keeps its name and no file changes.
 * That copy is changed and made executable, and mremap puts it in the page's place. The kernel
 * unmaps the old page on every core before it maps the new, and a thread that faults in between
 * waits, so none runs a mixture and no barrier is needed.
 *
 * Once a page is a copy, a lone thread can take it out of service instead, at a third of the cost.
 */
#include "runtime/patch/image.h"

#include "runtime/base/fatal.h"
#include "runtime/base/kernel.h"
#include "runtime/patch/room.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/mman.h>

enum { WRITABLE = PROT_READ | PROT_WRITE, EXECUTABLE = PROT_READ | PROT_EXEC };

bool code_has_no_other_user;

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

bool code_is_allowed(void)
{
    static intptr_t trial = -1;
    if (trial < 0)
        trial = KERNEL(mmap, NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    return trial < 0 ? trial == -ENOMEM
                     : KERNEL(mprotect, trial, 1, EXECUTABLE) == 0 &&
                           KERNEL(mprotect, trial, 1, PROT_READ) == 0;
}

/* A runtime that is linked in could be running on the page. And a process can give up making code
 * at any time, and a page in use must not be how we learn of it. */
static bool may_take_out_of_service(const struct image *image)
{
    struct image own;
    return code_has_no_other_user &&
           (!image || (image_find((uintptr_t)code_replace, &own) && own.file != image->file)) &&
           code_is_allowed();
}

bool code_replace(const struct image *image, bool is_copy, uintptr_t address, const void *bytes,
                  size_t size)
{
    char *const pages = (char *)page_of(address);
    const size_t length = page_of(address + size - 1) + page_size - page_of(address);
    const bool is_in_place =
        is_copy && may_take_out_of_service(image) && KERNEL(mprotect, pages, length, WRITABLE) == 0;
    char *const copy = is_in_place ? pages : (char *)map_again(image, address, length);
    if ((intptr_t)copy < 0)
        return false;
    if (!is_in_place)
        memcpy(copy, pages, length);
    memcpy(copy + (address - page_of(address)), bytes, size);
    __builtin___clear_cache(copy, copy + length);
    if (KERNEL(mprotect, copy, length, EXECUTABLE | (image ? image_branch_protection(image) : 0)) ==
            0 &&
        (is_in_place ||
         KERNEL(mremap, copy, length, length, MREMAP_MAYMOVE | MREMAP_FIXED, pages) >= 0))
        return true;
    if (is_in_place)
        runtime_fatal("sendlab: cannot make a patched page executable again");
    KERNEL(munmap, copy, length);
    return false;
}
