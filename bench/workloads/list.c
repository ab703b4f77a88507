/* Linked into a module, and into the shared object of each user's file. */
#include "bench/workloads/module.h"

/* The linker gathers what WORKLOAD() registers. A file that has none must not get the module's, and
 * gcc ignores the visibility of what is declared under another name. */
extern const struct workload *const first_workload[] __asm__("__start_sendlab_workloads")
    __attribute__((weak));
extern const struct workload *const workloads_end[] __asm__("__stop_sendlab_workloads")
    __attribute__((weak));
__asm__(".hidden __start_sendlab_workloads, __stop_sendlab_workloads");

#define QUOTED(word) #word
#define TEXT_OF(macro) QUOTED(macro)

const struct workload_list workload_list = {
    .first = first_workload,
    .end = workloads_end,
#ifdef SENDLAB_CONTENTS
    .contents = TEXT_OF(SENDLAB_CONTENTS),
#endif
};
