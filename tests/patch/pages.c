/* What patching leaves as it was: a page's file and protection, and the program's own functions. */
#include "tests/patch/support.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static intptr_t (*send_from_plugin)(id, SEL, id);
static id receiver;
static SEL selector;

static void load_plugin(const char *path)
{
    send_from_plugin = dlsym(dlopen(path, RTLD_NOW), "send_from_plugin");
    receiver = worker(1);
    selector = sel_registerName("work");
}

static void send_plenty(void)
{
    for (uint32_t i = 0; i < PLENTY_OF_SENDS; i++)
        if (send_from_plugin(receiver, selector, nil) != 1)
            abort();
}

static int protect(const void *address, int protection)
{
    return mprotect((char *)address - (uintptr_t)address % (uintptr_t)getpagesize(), 1, protection);
}

/* Its protection, its offset in its file, and that file's name. The caller frees it. */
static char *describe(const void *address)
{
    FILE *const maps = fopen("/proc/self/maps", "r");
    char line[1024], *description = NULL;
    while (fgets(line, sizeof line, maps)) {
        char *rest = NULL;
        const uintptr_t start = strtoul(line, &rest, 16), end = strtoul(rest + 1, &rest, 16);
        if ((uintptr_t)address - start < end - start)
            assert_true(asprintf(&description, "%.5s %lx %s", rest,
                                 strtoul(rest + 5, NULL, 16) - start, strchrnul(rest, '/')) > 0);
    }
    fclose(maps);
    return description;
}

TEST_ONCE(a_patched_page_keeps_its_file)
{
    load_plugin("plugin-first.so");
    char *const before = describe(send_from_plugin);
    send_plenty();
    assert_int_equal(sendlab_patch_report().patched, 1);
    assert_string_equal(describe(send_from_plugin), before);
}

TEST_ONCE(a_file_that_was_replaced_is_left_alone)
{
    Dl_info library;
    dladdr((void *)sel_registerName, &library);
    const int folder = (int)(strrchr(library.dli_fname, '/') - library.dli_fname);
    char plugin[PATH_MAX], path[PATH_MAX];
    snprintf(plugin, sizeof plugin, "%.*s/plugin-first.so", folder, library.dli_fname);
    snprintf(path, sizeof path, "%.*s/plugin-%d.so", folder, library.dli_fname, getpid());
    assert_int_equal(link(plugin, path), 0);
    load_plugin(path);
    assert_true(unlink(path) == 0 && link(library.dli_fname, path) == 0);
    send_plenty();
    unlink(path);
    assert_int_equal(sendlab_patch_report().verdicts[SENDLAB_REFUSED_NO_FILE], 1);
}

TEST_ONCE(code_that_the_program_made_writable_stays_so)
{
    /* An emulator guards code against writes, and the kernel's answer is about that. */
    const char *const emulator = getenv("EMULATOR");
    if (emulator && *emulator)
        skip_test();
    load_plugin("plugin-first.so");
    assert_int_equal(protect(send_from_plugin, PROT_READ | PROT_WRITE | PROT_EXEC), 0);
    send_plenty();
    assert_memory_equal(describe(send_from_plugin), " rwxp", 5);
}

#ifdef __aarch64__
static int status_of_call_past_landing_pad(void)
{
    if (fork() == 0) {
        signal(SIGILL, _exit);
        send_from_plugin = (__typeof__(send_from_plugin))((uintptr_t)send_from_plugin + 4);
        send_from_plugin(receiver, selector, nil);
        _exit(0);
    }
    int status = -1;
    wait(&status);
    return WEXITSTATUS(status);
}

TEST_ONCE(a_patched_page_still_checks_landing_pads)
{
    load_plugin("plugin-first.so");
    if (status_of_call_past_landing_pad() != SIGILL)
        skip_test();
    send_plenty();
    assert_int_equal(sendlab_patch_report().patched, 1);
    assert_int_equal(status_of_call_past_landing_pad(), SIGILL);
}
#endif

static void trap(void)
{
    __builtin_trap();
}

/* As if the program had replaced every function that the library takes from another, but for two
 * whose names no program may use. */
static void replace_imports(const struct link_map *library)
{
    uintptr_t values[DT_NUM] = {0};
    for (const Elf64_Dyn *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag < DT_NUM)
            values[entry->d_tag] = entry->d_un.d_val;
    for (int lazy = 0; lazy < 2; lazy++) {
        const Elf64_Rela *const links = (const Elf64_Rela *)values[lazy ? DT_JMPREL : DT_RELA];
        for (size_t i = 0; i < values[lazy ? DT_PLTRELSZ : DT_RELASZ] / sizeof *links; i++) {
            const Elf64_Sym *const symbol =
                (const Elf64_Sym *)values[DT_SYMTAB] + ELF64_R_SYM(links[i].r_info);
            const char *const name = (const char *)values[DT_STRTAB] + symbol->st_name;
            any_function *const slot = (any_function *)(library->l_addr + links[i].r_offset);
            if (symbol->st_shndx == SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
                strcmp(name, "_dl_find_object") != 0 && strcmp(name, "__clear_cache") != 0) {
                assert_int_equal(protect(slot, PROT_READ | PROT_WRITE), 0);
                *slot = trap;
            }
        }
    }
}

ON_BOTH_PATHS(patching_calls_nothing_that_a_program_can_replace)
{
    enum { CLASSES = 40, SITES = 48 };
    struct message messages[CLASSES];
    /* Disposal leaves used blocks, which must be cleared. */
    for (uint32_t i = 0; i < 2000; i++)
        objc_disposeClassPair(object_getClass(worker(0)));
    for (size_t i = 0; i < CLASSES; i++)
        deliver(messages[i] = work(worker((intptr_t)i)));
    struct link_map *library = NULL;
    dlinfo(dlopen("libobjc.so.4", RTLD_NOW | RTLD_NOLOAD), RTLD_DI_LINKMAP, &library);
    replace_imports(library);
    uint64_t random_state = first_seed;
    for (uint32_t i = 0; i < 20 * PLENTY_OF_SENDS; i++) {
        /* Mostly one class, or no site would earn a stub. */
        const bool is_stranger = random_below(&random_state, 8) == 0;
        struct message message = messages[is_stranger ? random_below(&random_state, CLASSES) : 0];
        message.site = i % SITES;
        deliver(message);
    }
    assert_int_equal(sendlab_patch_report().patched, SITES);
    _exit(0);
}
