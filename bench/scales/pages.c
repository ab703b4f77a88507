/* What a runtime holds outside malloc: its variables, and pages that it mapped in any way.
 *
 * A system call cannot be seen from here, so every written page is the runtime's unless it is known
 * to be another's. Those get a harmless piece of advice, which the kernel shows in smaps and which
 * keeps it from merging them with their neighbours. */
#include "bench/scales/scales.h"

#include <link.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

static uintptr_t code_start, code_end;
static uint64_t variable_bytes;

static void set_aside(uintptr_t start, uintptr_t end)
{
    start -= start % (uintptr_t)getpagesize();
    madvise((void *)start, end - start, MADV_SEQUENTIAL);
}

static bool is_runtime_code(uintptr_t address)
{
    return address >= code_start && address < code_end;
}

static _Unwind_Reason_Code look_at_frame(struct _Unwind_Context *frame, void *found)
{
    *(bool *)found = is_runtime_code(_Unwind_GetIP(frame));
    return *(bool *)found ? _URC_END_OF_STACK : _URC_NO_REASON;
}

/* It may be calling by way of another library, as with strdup or operator new. */
bool runtime_is_calling(const void *return_address)
{
    static _Thread_local bool is_unwinding __attribute__((tls_model("initial-exec")));
    bool found = is_runtime_code((uintptr_t)return_address);
    if (!found && code_end && !is_unwinding) {
        is_unwinding = true;
        _Unwind_Backtrace(look_at_frame, &found);
        is_unwinding = false;
    }
    return found;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void *mmap(void *wanted, size_t size, int protection, int flags, int file, off_t offset)
{
    void *const start = (void *)syscall(SYS_mmap, wanted, size, protection, flags, file, offset);
    if (start != MAP_FAILED && !runtime_is_calling(__builtin_return_address(0)))
        set_aside((uintptr_t)start, (uintptr_t)start + size);
    return start;
}
__typeof__(mmap) mmap_of_large_files __asm__("mmap64")
    __attribute__((alias("mmap"), nothrow, leaf));

/* Variables are counted by their size and not by pages, which would move with the code before them.
 * What the loader makes read-only is no variable. */
static int find_runtime(struct dl_phdr_info *file, size_t size, void *library)
{
    (void)size;
    if (strcmp(file->dlpi_name, library) != 0)
        return 0;
    uintptr_t constants_end = 0;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++)
        if (part->p_type == PT_GNU_RELRO)
            constants_end = part->p_vaddr + part->p_memsz;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++) {
        const uintptr_t end = part->p_vaddr + part->p_memsz;
        if (part->p_type == PT_TLS)
            variable_bytes += part->p_memsz;
        if (part->p_type == PT_LOAD && part->p_flags & PF_W && end > constants_end)
            variable_bytes += end - MAX(part->p_vaddr, constants_end);
        if (part->p_type == PT_LOAD && part->p_flags & PF_X) {
            code_start = code_start ? code_start : file->dlpi_addr + part->p_vaddr;
            code_end = file->dlpi_addr + end;
        }
    }
    return 1;
}

static int set_variables_aside(struct dl_phdr_info *file, size_t size, void *unused)
{
    (void)size, (void)unused;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++)
        if (part->p_type == PT_LOAD && part->p_flags & PF_W)
            set_aside(file->dlpi_addr + part->p_vaddr,
                      file->dlpi_addr + part->p_vaddr + part->p_memsz);
    return 0;
}

static FILE *open_or_end(const char *name)
{
    FILE *const file = fopen(name, "re");
    if (!file) {
        perror(name);
        abort();
    }
    return file;
}

/* The library is linked so that this runs before any other's constructor. */
__attribute__((constructor)) static void start(int count, char **arguments)
{
    /* All that malloc has is then in [heap], and a page is never rounded up to a huge one. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_ARENA_MAX, 1);
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    if (count < 3 || !dl_iterate_phdr(find_runtime, arguments[2]))
        abort();
    FILE *const maps = open_or_end("/proc/self/maps");
    char line[2 * PATH_MAX];
    while (fgets(line, sizeof line, maps)) {
        char *rest = NULL;
        const uintptr_t first = strtoul(line, &rest, 16), end = strtoul(rest + 1, &rest, 16);
        if (rest[2] == 'w')
            set_aside(first, end);
    }
    fclose(maps);
}

static uint64_t bytes_in(const char *line, const char *field)
{
    return strncmp(line, field, strlen(field)) ? 0 : 1024 * strtoul(line + strlen(field), NULL, 10);
}

uint64_t scales_read(void)
{
    dl_iterate_phdr(set_variables_aside, NULL);
    uint64_t total = variable_bytes + runtime_heap_bytes(), written = 0, resident = 0;
    bool is_heap = false;
    FILE *const maps = open_or_end("/proc/self/smaps");
    char line[2 * PATH_MAX];
    while (fgets(line, sizeof line, maps)) {
        is_heap |= strstr(line, " [heap]\n") != NULL;
        written += bytes_in(line, "Anonymous:") + bytes_in(line, "Swap:");
        resident += bytes_in(line, "Rss:") + bytes_in(line, "Swap:");
        /* A mapping's last line. `sr` is the advice, and `sh` is shared memory. */
        if (strncmp(line, "VmFlags:", strlen("VmFlags:")) != 0)
            continue;
        if (!is_heap && !strstr(line, " sr"))
            total += strstr(line, " sh") ? resident : written;
        written = resident = 0;
        is_heap = false;
    }
    fclose(maps);
    return total;
}
