/* Changes code without a page that is both writable and executable, even through two mappings. The
 * pages are private, so no file changes and a forked child has its own.
 *
 * Among threads, the page is copied, the copy is changed and made executable, and mremap puts it in
 * the page's place. The kernel unmaps the old page on every core before it maps the new, and a
 * thread that faults in between waits, so none runs a mixture and no barrier is needed.
 *
 * A lone thread can take the page out of service instead, which costs less than half as much. */
#include "runtime/patch/code.h"

#include "runtime/base/fatal.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/single_threaded.h>

enum { WRITABLE = PROT_READ | PROT_WRITE, EXECUTABLE = PROT_READ | PROT_EXEC };

struct edit {
    char *pages;
    size_t length, offset;
    const void *bytes;
    size_t size;
};

static bool edit_and_seal(char *pages, const struct edit *edit)
{
    memcpy(pages + edit->offset, edit->bytes, edit->size);
    __builtin___clear_cache(pages, pages + edit->length);
    return mprotect(pages, edit->length, EXECUTABLE) == 0;
}

static bool edit_a_copy(const struct edit *edit)
{
    char *const copy =
        mmap(NULL, edit->length, WRITABLE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (copy == MAP_FAILED)
        return false;
    memcpy(copy, edit->pages, edit->length);
    if (edit_and_seal(copy, edit) &&
        mremap(copy, edit->length, edit->length, MREMAP_MAYMOVE | MREMAP_FIXED, edit->pages) !=
            MAP_FAILED)
        return true;
    const int error = errno;
    munmap(copy, edit->length);
    errno = error;
    return false;
}

bool code_is_allowed(void)
{
    static void *trial = MAP_FAILED;
    if (trial == MAP_FAILED)
        trial = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trial != MAP_FAILED && mprotect(trial, 1, EXECUTABLE) == 0 &&
           mprotect(trial, 1, PROT_READ) == 0;
}

static bool edit_in_place(const struct edit *edit)
{
    sigset_t all, former;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &former);
    /* A process can give that up at any time, and a page in use must not be how we learn of it. */
    const bool is_open = code_is_allowed() && mprotect(edit->pages, edit->length, WRITABLE) == 0;
    /* SELinux may allow new code, and yet no change to a file's. */
    if (is_open && !edit_and_seal(edit->pages, edit) && !edit_a_copy(edit))
        runtime_fatal("sendlab: cannot make a patched page executable again");
    sigprocmask(SIG_SETMASK, &former, NULL);
    return is_open;
}

/* With a runtime that is linked in, the page could be the one that is doing the work. */
static bool may_hold_runtime(void *page)
{
    struct dl_find_object theirs, ours;
    return _dl_find_object(page, &theirs) == 0 &&
           (_dl_find_object((void *)code_replace, &ours) != 0 ||
            ours.dlfo_link_map == theirs.dlfo_link_map);
}

bool code_replace(uintptr_t address, const void *bytes, size_t size)
{
    const uintptr_t first = page_of(address), last = page_of(address + size - 1);
    const struct edit edit = {(char *)first, last - first + (size_t)getpagesize(), address - first,
                              bytes, size};
    return __libc_single_threaded && !may_hold_runtime((void *)address) ? edit_in_place(&edit)
                                                                        : edit_a_copy(&edit);
}
