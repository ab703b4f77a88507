/* Telling everything that inherits from a class that it changed. Needs the lock. */
#ifndef RUNTIME_CLASS_INVALIDATE_H
#define RUNTIME_CLASS_INVALIDATE_H

#include <sendlab/backend.h>

/* The class's own method for `key` is new or changed; with SENDLAB_ALL_KEYS, several are. */
void invalidate_methods(Class cls, uintptr_t key);

/* The class has another superclass, or is going away. */
void invalidate_ancestry(Class cls);

#endif
