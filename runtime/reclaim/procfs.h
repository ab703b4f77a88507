/* What Linux tells a process about its own threads and memory. */
#ifndef RUNTIME_RECLAIM_PROCFS_H
#define RUNTIME_RECLAIM_PROCFS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Returns the number of threads, or 0 if they cannot be listed. The caller frees `*threads`. */
size_t procfs_list_threads(pid_t **threads);

/* Returns the end address of each mapping, ascending, likewise. */
size_t procfs_list_mapping_ends(uintptr_t **ends);

struct system_call {
    int64_t number;
    uintptr_t stack_pointer;
};

/* False unless the thread is asleep in a system call, or is the caller. */
bool procfs_read_system_call(pid_t thread, struct system_call *call);

enum signal_reception { THREAD_GONE, SIGNAL_BLOCKED, SIGNAL_DELIVERABLE };
enum signal_reception procfs_signal_reception(pid_t thread, int signal_number);

#endif
