/* A file's pages keep their physical addresses from one process to the next, and an unlucky draw
 * can double a send's time. No set would draw them again, so no interval would show it. */
#include "bench/worker/modes.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

/* A write makes the kernel copy the page. The code may be running, so it stays executable. */
static void copy_pages(uintptr_t start, uintptr_t end)
{
    const uintptr_t page = (uintptr_t)getpagesize(), first = start & -page;
    if (mprotect((void *)first, end - first, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return;
    for (volatile char *byte = (char *)first; (uintptr_t)byte < end; byte += page)
        *byte = *byte;
    mprotect((void *)first, end - first, PROT_READ | PROT_EXEC);
}

static int copy_segment_of(struct dl_phdr_info *file, G_GNUC_UNUSED size_t size, void *function)
{
    for (size_t index = 0; index < file->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &file->dlpi_phdr[index];
        const uintptr_t start = file->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && segment->p_flags == (PF_R | PF_X) &&
            (uintptr_t)function - start < segment->p_memsz)
            copy_pages(start, start + segment->p_memsz);
    }
    return 0;
}

void move_code_to_new_pages(const struct module *module)
{
    dl_iterate_phdr(copy_segment_of, (void *)module->draw_keys);
    dl_iterate_phdr(copy_segment_of, (void *)module->landmark);
}
