/* Finds the functions that the hooks stand in front of. */
#include "recording/recorders/objc/recorder.h"

#include <dlfcn.h>

struct real_runtime real;

void find_real_runtime(void)
{
    /* RTLD_NEXT would miss a runtime that a plug-in brought in. */
    void *library = dlopen("libobjc.so.4", RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        library = RTLD_NEXT;
#define FIND(name) real.name = (__typeof__(real.name))dlsym(library, #name);
    REAL_FUNCTIONS(FIND)
    if (dlsym(library, "__objc_uninstalled_dtable") && dlsym(library, "__objc_sparse2_id"))
        real.mutex = dlsym(library, "__objc_runtime_mutex");
    /* Leave no error of ours for the program to find. */
    dlerror();
}
