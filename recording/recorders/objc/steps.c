/* Numbers each distinct send, and names its site by its module's path and an offset. */
#include "recording/recorders/objc/recorder.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

struct recorded_site {
    uintptr_t address;
    char name[PATH_MAX + 32];
};

static const char *program_path(void)
{
    static char path[PATH_MAX];
    if (!*path && readlink("/proc/self/exe", path, sizeof path - 1) < 0)
        return program_invocation_name;
    return path;
}

static int name_if_inside(struct dl_phdr_info *module, size_t size, void *context)
{
    (void)size;
    struct recorded_site *site = context;
    const uintptr_t offset = site->address - module->dlpi_addr;
    for (size_t index = 0; index < module->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[index];
        if (segment->p_type == PT_LOAD && offset - segment->p_vaddr < segment->p_memsz) {
            const char *file = *module->dlpi_name ? module->dlpi_name : program_path();
            snprintf(site->name, sizeof site->name, "%.*s+0x%" PRIxPTR, PATH_MAX, file, offset);
            return 1;
        }
    }
    return 0;
}

bool step_repeat(struct note_key step)
{
    const struct note *note = note_find(step);
    if (note)
        journal_repeat((uint32_t)note->number);
    return note;
}

void step_add(struct note_key step, uintptr_t answer)
{
    static uint64_t steps;
    note_make(step)->number = steps++;
    /* dladdr would wait for the loader's lock, whose holder may be running a +load. */
    static struct recorded_site site;
    site.address = (uintptr_t)step.site;
    if (!dl_iterate_phdr(name_if_inside, &site))
        snprintf(site.name, sizeof site.name, "0x%" PRIxPTR, site.address);
    journal_write((struct journal_record){.tag = (uint32_t)step.topic,
                                          .cls = (uintptr_t)step.subject,
                                          .key = step.selector,
                                          .imp = answer},
                  site.name);
}
