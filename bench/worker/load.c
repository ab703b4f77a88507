/* Every back end's library has the same soname as GCC's, so what was loaded is always checked. */
#include "bench/worker/modes.h"

#include "bench/worker/protocol.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define STAND_INS ".absent"

char *beside_worker(const char *file)
{
    g_autofree char *worker = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(worker);
    return g_canonicalize_filename(file, folder);
}

/* Address randomisation moves all libraries together, and the heap by whole pages. These gaps are
 * never used or freed. The first is larger than any hole that the module could fall into. */
static void leave_gaps(uint64_t layout)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)layout);
    const size_t pages = (size_t)g_rand_int_range(random, 512, 1024);
    (void)mmap(NULL, pages * 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    static void *volatile heap_gap __attribute__((unused));
    heap_gap = g_malloc(16 * (size_t)g_rand_int_range(random, 2048, 4096));
}

/* Whichever thread comes first answers this request and all that follow. */
static void report_absence(const char *function)
{
    static GMutex first;
    g_mutex_lock(&first);
    if (!replies)
        fail(WORKER_BAD_INPUT, "the runtime has no %s", function);
    char *line = NULL;
    size_t capacity = 0;
    do
        print_json(replies,
                   json_pack("{so}", "empty", json_sprintf("the runtime has no %s", function)));
    while (getline(&line, &capacity, stdin) > 0);
    _exit(0);
}

static void load_stand_ins(const char *file)
{
    void *handle = dlopen(file, RTLD_NOW | RTLD_GLOBAL);
    if (!handle)
        fail(WORKER_BAD_INPUT, "%s", dlerror());
    *(void (**)(const char *))dlsym(handle, "report_absence") = report_absence;
}

const char *loaded_library(const struct module *module)
{
    Dl_info symbol;
    const struct link_map *object = NULL;
    if (!module->landmark)
        return NULL;
    if (!dladdr1((const void *)module->landmark, &symbol, (void **)&object, RTLD_DL_LINKMAP))
        fail(WORKER_BAD_INPUT, "cannot tell which runtime is loaded");
    if (g_str_has_suffix(object->l_name, STAND_INS))
        return realpath(beside_worker(identity.library), NULL);
    return realpath(*object->l_name ? object->l_name : "/proc/self/exe", NULL);
}

/* The file finds the plan in the module, and stand-ins for what neither that nor the runtime has.
 */
static const struct module *with_workloads(const struct module *module, const char *file)
{
    if (!identity.module)
        dlopen(beside_worker(identity.module_file), RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
    struct module *copy = g_memdup2(module, sizeof *module);
    copy->file = g_canonicalize_filename(file, NULL);
    load_stand_ins(g_strconcat(copy->file, STAND_INS, NULL));
    void *handle = dlopen(copy->file, RTLD_NOW);
    if (!(handle && (copy->workloads = dlsym(handle, "workload_list"))))
        fail(WORKER_BAD_INPUT, "%s", dlerror());
    return copy;
}

const struct module *load_module(uint64_t layout, const char *workloads)
{
    if (identity.is_peer)
        load_stand_ins(g_strconcat(beside_worker(identity.module_file), STAND_INS, NULL));
    leave_gaps(layout);
    const struct module *module = identity.module;
    void *handle = module ? NULL : dlopen(beside_worker(identity.module_file), RTLD_NOW);
    if (!module && !(handle && (module = dlsym(handle, "bench_module"))))
        fail(WORKER_BAD_INPUT, "%s; LD_PRELOAD may name another runtime", dlerror());

    const char *library = loaded_library(module);
    const char *wanted = beside_worker(*identity.library ? identity.library : "/proc/self/exe");
    if (library && g_strcmp0(library, realpath(wanted, NULL)) != 0)
        fail(WORKER_BAD_INPUT,
             "%s should run on %s, but %s is loaded: check LD_PRELOAD and LD_LIBRARY_PATH",
             identity.name, wanted, library);
    if (module->describe && !identity.is_peer &&
        !g_str_equal(module->describe()->name, identity.name))
        fail(WORKER_BAD_INPUT, "%s holds the back end %s, not %s", library,
             module->describe()->name, identity.name);
    return workloads ? with_workloads(module, workloads) : module;
}
