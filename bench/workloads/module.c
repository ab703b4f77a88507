/* The one symbol that a module exports. */
#include "bench/workloads/module.h"

#include "bench/workloads/keys.h"

/* The linker gathers what WORKLOAD() registers. */
extern const struct workload *const first_workload[] __asm__("__start_sendlab_workloads");
extern const struct workload *const workloads_end[] __asm__("__stop_sendlab_workloads");

const struct module bench_module = {&adapter, first_workload, workloads_end, &replay_workload,
                                    keys_draw};
