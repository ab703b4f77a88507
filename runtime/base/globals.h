/* The two locks, which every part of the runtime shares.
 *
 * A thread takes `loading_mutex`, then `runtime_mutex`, then the locks of atomic properties (two in
 * order of address), then those of the monitors' table. It holds none of them while the program's
 * code runs, or while it waits for a class, a monitor, or the rest of disposed classes. */
#ifndef RUNTIME_BASE_GLOBALS_H
#define RUNTIME_BASE_GLOBALS_H

#include "runtime/base/lock.h"
#include "runtime/base/shared.h"

#pragma GCC visibility push(hidden)

/* Over the loader's queues, the list of loaded files, and the making of built-in classes. */
extern struct lock loading_mutex;
/* "The lock": over selectors, classes, method lists, memory and the back end's hooks. */
extern struct lock runtime_mutex;

#pragma GCC visibility pop

#endif
