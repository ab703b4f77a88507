/* Preloaded into a program, this offers the service every call site that SITES lists, before any
 * has run. Each line names a library, or `program`, and a return address's offset in hexadecimal.
 */
#include <dlfcn.h>
#include <link.h>
#include <sendlab/patching.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The program may start others, which have no runtime. */
#pragma weak sendlab_patch_now

__attribute__((constructor)) static void patch_every_site(void)
{
    FILE *const list = sendlab_patch_now ? fopen(getenv("SITES"), "r") : NULL;
    char name[256];
    for (size_t offset = 0; list && fscanf(list, "%255s %zx", name, &offset) == 2;) {
        struct link_map *file = NULL;
        void *const handle = dlopen(strcmp(name, "program") ? name : NULL, RTLD_LAZY | RTLD_NOLOAD);
        if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &file) != 0)
            abort();
        sendlab_patch_now((const void *)(file->l_addr + offset));
    }
}
