/* Every back end's library has the same soname as GCC's, so what was loaded is always checked. */
#include "bench/worker/subject.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>

static char *beside_worker(const char *file)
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

static const char *check_library(struct subject *subject)
{
    const struct module *runtime = subject->module;
    Dl_info symbol;
    const struct link_map *object = NULL;
    if (!dladdr1((const void *)runtime->landmark, &symbol, (void **)&object, RTLD_DL_LINKMAP))
        return "cannot tell which runtime is loaded";
    subject->library = realpath(*object->l_name ? object->l_name : "/proc/self/exe", NULL);

    g_autofree char *wanted =
        beside_worker(*identity.library ? identity.library : "/proc/self/exe");
    g_autofree char *wanted_file = realpath(wanted, NULL);
    if (g_strcmp0(subject->library, wanted_file) != 0)
        return g_strdup_printf("%s should run on %s, but %s is loaded: check LD_PRELOAD and "
                               "LD_LIBRARY_PATH",
                               identity.name, wanted, subject->library);
    if (runtime->describe && !g_str_equal(runtime->describe()->name, identity.name))
        return g_strdup_printf("%s holds the back end %s, not %s", subject->library,
                               runtime->describe()->name, identity.name);
    return NULL;
}

const char *subject_load(struct subject *subject, uint64_t layout)
{
    leave_gaps(layout);
    *subject = (struct subject){.module = identity.module};
    if (!subject->module) {
        g_autofree char *file = beside_worker(identity.module_file);
        void *handle = dlopen(file, RTLD_NOW);
        subject->module = handle ? dlsym(handle, "bench_module") : NULL;
        if (!subject->module)
            return g_strconcat(dlerror(), "; LD_PRELOAD may name another runtime", NULL);
    }
    return subject->module->landmark ? check_library(subject) : NULL;
}
