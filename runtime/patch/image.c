/* Reads a file's program headers. dl_iterate_phdr would give them too, but takes a lock that a
 * signal handler or the child of a fork may find held. */
#include "runtime/patch/image.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/auxv.h>

/* Slots of the procedure linkage table that the dynamic linker keeps for itself. */
enum { RESERVED_SLOTS = 3 };

static size_t bytes_after(const struct image *image, uintptr_t address, Elf64_Word type,
                          Elf64_Word wanted, Elf64_Word unwanted)
{
    for (size_t i = 0; i < image->header_count; i++) {
        const Elf64_Phdr *const header = &image->headers[i];
        const uintptr_t offset = address - (image->file->l_addr + header->p_vaddr);
        if (header->p_type == type && offset < header->p_memsz &&
            (header->p_flags & (wanted | unwanted)) == wanted)
            return header->p_memsz - offset;
    }
    return 0;
}

bool image_find(uintptr_t address, struct image *image)
{
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0)
        return false;
    /* The program's mapping may be reported a segment at a time. */
    if (found.dlfo_link_map->l_name[0] == '\0') {
        *image = (struct image){found.dlfo_link_map, (const Elf64_Phdr *)getauxval(AT_PHDR),
                                getauxval(AT_PHNUM)};
        return true;
    }
    const Elf64_Ehdr *const start = found.dlfo_map_start;
    if (memcmp(start->e_ident, ELFMAG, SELFMAG) != 0 ||
        start->e_phoff + start->e_phnum * sizeof(Elf64_Phdr) > getauxval(AT_PAGESZ))
        return false;
    *image =
        (struct image){found.dlfo_link_map, (const Elf64_Phdr *)((uintptr_t)start + start->e_phoff),
                       start->e_phnum};
    return true;
}

size_t image_code_after(const struct image *image, uintptr_t address)
{
    return bytes_after(image, address, PT_LOAD, PF_R | PF_X, PF_W);
}

/* Bound lazily, so writable, but no variable of the program's. */
static bool is_linkage_slot(const struct image *image, uintptr_t slot)
{
    uintptr_t table = 0, count = 0;
    for (const Elf64_Dyn *entry = image->file->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_PLTGOT)
            table = entry->d_un.d_ptr;
        else if (entry->d_tag == DT_PLTRELSZ)
            count = entry->d_un.d_val / sizeof(Elf64_Rela);
    }
    return (slot - table) / sizeof(uintptr_t) - RESERVED_SLOTS < count;
}

uintptr_t image_linked_word(const struct image *image, uintptr_t slot)
{
    if (slot % sizeof(uintptr_t) || bytes_after(image, slot, PT_LOAD, PF_R, 0) < sizeof(uintptr_t))
        return 0;
    const bool is_constant =
        bytes_after(image, slot, PT_GNU_RELRO, 0, 0) || is_linkage_slot(image, slot);
    return is_constant ? __atomic_load_n((const uintptr_t *)slot, __ATOMIC_RELAXED) : 0;
}
