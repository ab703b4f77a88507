/* The subject that this worker was linked for, and the loading of its module. */
#ifndef SENDLAB_BENCH_SUBJECT_H
#define SENDLAB_BENCH_SUBJECT_H

#include "bench/workloads/module.h"

/* File names are absolute, or start from the worker's folder. */
struct identity {
    const char *name;
    const char *library;         /* Empty for the floor, and when linked statically. */
    const char *module_file;     /* When shared. */
    const struct module *module; /* When static. */
    const char *compiler;
    const char *flags;
};

extern const struct identity identity;

struct subject {
    const struct module *module;
    const char *library; /* The file that the runtime really came from; NULL for the floor. */
};

/* Call once. Loads the module at a distance from the runtime that `layout` decides, and checks that
 * the runtime is the right one. Returns NULL or an error. */
const char *subject_load(struct subject *subject, uint64_t layout);

#endif
