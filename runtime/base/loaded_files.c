/* The runtime keeps pointers to a library's classes, methods, names and cells, and so may the
 * program. Were the library unloaded, they would point into whichever came next. So dlclose is made
 * to leave it in place. */
#include "runtime/base/loaded_files.h"

#include "runtime/base/fatal.h"
#include "runtime/base/lock.h"

#include <dlfcn.h>
#include <link.h>
#include <sendlab/backend.h>
#include <sys/auxv.h>

struct loaded_segment {
    struct loaded_segment *next;
    uintptr_t start;
    size_t size;
    bool constant;
};

struct file_search {
    uintptr_t address;
    const char *file_name;
};

/* Only ever gains a new head. */
static struct loaded_segment *segments;

static const struct loaded_segment *segment_of(const void *address)
{
    const struct loaded_segment *segment = SENDLAB_LOAD(segments);
    while (segment && (uintptr_t)address - segment->start >= segment->size)
        segment = segment->next;
    return segment;
}

bool sendlab_stays_loaded(const void *address)
{
    return segment_of(address) != NULL;
}

bool is_lasting_constant(const void *address)
{
    const struct loaded_segment *const segment = segment_of(address);
    return segment && segment->constant;
}

static int list_if_holder(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    struct file_search *const search = context;
    const ElfW(Phdr) *const end = file->dlpi_phdr + file->dlpi_phnum;
    bool holds = false;
    for (const ElfW(Phdr) *header = file->dlpi_phdr; header < end; header++)
        holds |= header->p_type == PT_LOAD &&
                 search->address - (file->dlpi_addr + header->p_vaddr) < header->p_memsz;
    if (!holds)
        return false;

    search->file_name = file->dlpi_name;
    for (const ElfW(Phdr) *header = file->dlpi_phdr; header < end; header++) {
        if (header->p_type != PT_LOAD)
            continue;
        struct loaded_segment *const segment = checked_calloc(1, sizeof *segment);
        *segment = (struct loaded_segment){segments, file->dlpi_addr + header->p_vaddr,
                                           header->p_memsz, !(header->p_flags & PF_W)};
        SENDLAB_STORE(segments, segment);
    }
    return true;
}

void sendlab_keep_loaded(const void *address)
{
    if (segment_of(address))
        return;
    struct file_search search = {(uintptr_t)address, ""};
    /* This also keeps a fork from catching us with the dynamic linker's list locked. */
    lock_take(&loading_mutex);
    dl_iterate_phdr(list_if_holder, &search);
    lock_release(&loading_mutex);
    /* The executable has no name. */
    if (*search.file_name && !dlopen(search.file_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
        dlerror(); /* Not the program's error. */
}

__attribute__((constructor(101))) static void list_executable(void)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
    sendlab_keep_loaded((const void *)getauxval(AT_ENTRY));
}
