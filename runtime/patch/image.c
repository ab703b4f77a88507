/* Reads a file's program headers. dl_iterate_phdr would give them too, but takes a lock that a
 * signal handler or the child of a fork may find held. */
#include "runtime/patch/image.h"

#include "runtime/base/kernel.h"
#include "runtime/patch/room.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>

/* Slots of the procedure linkage table that the dynamic linker keeps for itself. */
enum { RESERVED_SLOTS = 3 };
/* A file's headers and build ID tell it from any other. */
enum { IDENTIFYING_BYTES = 1024 };

static struct image program;
static const char *program_name;
static uintptr_t capabilities;

__attribute__((constructor(101))) static void ask_about_program(void)
{
    program.headers = (const Elf64_Phdr *)getauxval(AT_PHDR);
    program.header_count = getauxval(AT_PHNUM);
    program_name = (const char *)getauxval(AT_EXECFN);
    capabilities = getauxval(AT_HWCAP2);
}

static uintptr_t start_of(const struct image *image, const Elf64_Phdr *segment)
{
    return image->file->l_addr + segment->p_vaddr;
}

/* The first of that type that holds the address, if that is not 0. It is empty if there is none. */
static const Elf64_Phdr *segment_at(const struct image *image, Elf64_Word type, uintptr_t address)
{
    static const Elf64_Phdr none;
    for (const Elf64_Phdr *next = image->headers; next < image->headers + image->header_count;
         next++)
        if (next->p_type == type && (!address || address - start_of(image, next) < next->p_memsz))
            return next;
    return &none;
}

static size_t bytes_after(const struct image *image, uintptr_t address, Elf64_Word wanted,
                          Elf64_Word unwanted)
{
    const Elf64_Phdr *const segment = segment_at(image, PT_LOAD, address);
    const bool suits = address && (segment->p_flags & (wanted | unwanted)) == wanted;
    return suits ? start_of(image, segment) + segment->p_memsz - address : 0;
}

static uintptr_t dynamic_value(const struct image *image, Elf64_Sxword tag)
{
    for (const Elf64_Dyn *entry = image->file->l_ld; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

bool image_find(uintptr_t address, struct image *image)
{
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0)
        return false;
    /* The program's mapping may be reported a segment at a time. */
    if (found.dlfo_link_map->l_name[0] == '\0') {
        *image = (struct image){found.dlfo_link_map, program.headers, program.header_count};
        return true;
    }
    const Elf64_Ehdr *const start = found.dlfo_map_start;
    if (memcmp(start->e_ident, ELFMAG, SELFMAG) != 0 ||
        start->e_phoff + start->e_phnum * sizeof(Elf64_Phdr) > page_size)
        return false;
    *image =
        (struct image){found.dlfo_link_map, (const Elf64_Phdr *)((uintptr_t)start + start->e_phoff),
                       start->e_phnum};
    return true;
}

size_t image_code_after(const struct image *image, uintptr_t address)
{
    return bytes_after(image, address, PF_R | PF_X, PF_W);
}

void image_read_code(const struct image *image, uintptr_t address, void *bytes, size_t size)
{
    const size_t available = image_code_after(image, address);
    memcpy(memset(bytes, 0, size), (const void *)address, available < size ? available : size);
}

static intptr_t open_if_same(const struct image *image, const char *name)
{
    const void *const loaded =
        (const void *)page_of(start_of(image, segment_at(image, PT_LOAD, 0)));
    uint8_t stored[IDENTIFYING_BYTES];
    const intptr_t file =
        KERNEL(openat, AT_FDCWD, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0 || (KERNEL(pread64, file, stored, sizeof stored) == sizeof stored &&
                     memcmp(stored, loaded, sizeof stored) == 0))
        return file;
    KERNEL(close, file);
    return -1;
}

intptr_t image_open(const struct image *image)
{
    if (image->file->l_name[0])
        return open_if_same(image, image->file->l_name);
    const intptr_t file = open_if_same(image, "/proc/self/exe");
    return file >= 0 ? file : open_if_same(image, program_name);
}

uintptr_t image_offset(const struct image *image, uintptr_t address)
{
    const Elf64_Phdr *const segment = segment_at(image, PT_LOAD, address);
    return segment->p_offset + (address - start_of(image, segment));
}

int image_branch_protection(const struct image *image)
{
#ifdef PROT_BTI
    /* After the note's four words, each property is a type, a size, and data padded to 8 bytes. */
    const Elf64_Phdr *const note = segment_at(image, PT_GNU_PROPERTY, 0);
    const uint32_t *const words = (const uint32_t *)start_of(image, note);
    for (size_t i = 4; i + 2 < note->p_memsz / sizeof *words; i += 2 + (words[i + 1] + 7) / 8 * 2)
        if (words[i] == GNU_PROPERTY_AARCH64_FEATURE_1_AND &&
            words[i + 2] & GNU_PROPERTY_AARCH64_FEATURE_1_BTI)
            return capabilities & HWCAP2_BTI ? PROT_BTI : 0;
#endif
    (void)image;
    return 0;
}

static bool is_sealed(const struct image *image, uintptr_t slot)
{
    return slot && segment_at(image, PT_GNU_RELRO, slot)->p_memsz;
}

bool image_redirect(const struct image *image, const char *name, uintptr_t function)
{
    const Elf64_Sym *const symbols = (const Elf64_Sym *)dynamic_value(image, DT_SYMTAB);
    const char *const names = (const char *)dynamic_value(image, DT_STRTAB);
    /* With a procedure linkage table, and without. */
    static const Elf64_Sxword tables[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        const Elf64_Rela *link = (const Elf64_Rela *)dynamic_value(image, tables[i][0]);
        for (size_t left = dynamic_value(image, tables[i][1]) / sizeof *link; left;
             left--, link++) {
            if (strcmp(names + symbols[ELF64_R_SYM(link->r_info)].st_name, name) != 0)
                continue;
            const uintptr_t slot = image->file->l_addr + link->r_offset, page = page_of(slot);
            const bool is_read_only =
                is_sealed(image, slot) && is_sealed(image, page + page_size - 1);
            if (is_read_only && KERNEL(mprotect, page, page_size, PROT_READ | PROT_WRITE) != 0)
                return false;
            __atomic_store_n((uintptr_t *)slot, function, __ATOMIC_RELEASE);
            return !is_read_only || KERNEL(mprotect, page, page_size, PROT_READ) == 0;
        }
    }
    return false;
}

/* Bound lazily, so writable, but no variable of the program's. */
static bool is_linkage_slot(const struct image *image, uintptr_t slot)
{
    return (slot - dynamic_value(image, DT_PLTGOT)) / sizeof(uintptr_t) - RESERVED_SLOTS <
           dynamic_value(image, DT_PLTRELSZ) / sizeof(Elf64_Rela);
}

uintptr_t image_linked_word(const struct image *image, uintptr_t slot)
{
    if (slot % sizeof(uintptr_t) || bytes_after(image, slot, PF_R, 0) < sizeof(uintptr_t))
        return 0;
    const bool is_constant = is_sealed(image, slot) || is_linkage_slot(image, slot);
    return is_constant ? __atomic_load_n((const uintptr_t *)slot, __ATOMIC_RELAXED) : 0;
}
