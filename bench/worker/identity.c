/* Compiled for each worker, as it is linked. */
#include "bench/worker/job.h"

const struct identity identity = {
    .name = WORKER_SUBJECT,
    .library = WORKER_LIBRARY,
#ifdef WORKER_MODULE
    .module_file = WORKER_MODULE,
#else
    .module = &bench_module,
#endif
#ifdef WORKER_PEER
    .is_peer = true,
#endif
#ifdef __clang__
    .compiler = __VERSION__,
#else
    .compiler = "gcc " __VERSION__,
#endif
    .flags = WORKER_FLAGS,
};
